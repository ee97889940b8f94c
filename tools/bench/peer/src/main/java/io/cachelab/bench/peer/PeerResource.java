package io.cachelab.bench.peer;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestQuery;

/** Answers in the shape of the lab's /cached. */
@Path("/")
public final class PeerResource {
    /** As the lab's. */
    public record Reply(String key, String value, String from, String instance) {}

    private static final Reply CONSTANT = new Reply("hot", "hot@peer-00000000-1", "cache", "peer");

    private final Values values;

    PeerResource(Values values) {
        this.values = values;
    }

    @GET
    @Path("cached")
    public Uni<Reply> cached(@RestQuery String key) {
        return values.get(key).map(value -> new Reply(key, value, "cache", "peer"));
    }

    @GET
    @Path("constant")
    public Uni<Reply> constant() {
        return Uni.createFrom().item(CONSTANT);
    }
}
