package io.cachelab.sample.testbed;

import io.cachelab.cache.CacheEngine;
import io.cachelab.cache.Count;
import io.quarkus.arc.All;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

@Path("/testbed")
public class TestbedResource {
    private static final Logger LOG = Logger.getLogger(TestbedResource.class);

    private final Steps steps = new Steps();
    private final Set<Thread> running = ConcurrentHashMap.newKeySet();
    private final Gates gates;
    private final Transactions transactions;
    private final CacheEngine engine;

    TestbedResource(@All List<Steps.Source> sources, Gates gates, Transactions transactions, CacheEngine engine) {
        this.gates = gates;
        this.transactions = transactions;
        this.engine = engine;
        sources.forEach(source -> source.addTo(steps));
        steps.action("pause", Call::inside);
        steps.action("linger", call -> Thread.sleep(call.id()));
    }

    /** Runs steps such as {@code begin; rename 7 Emma; pause @gate; rollback}, in one request and on one thread. */
    @POST
    @Path("/script")
    @Produces(MediaType.APPLICATION_JSON)
    public Response run(String script) throws Exception {
        List<Outcome> outcomes = new ArrayList<>();
        running.add(Thread.currentThread());
        try {
            for (String step : script.split("; ", -1)) {
                Call call = new Call(step, gates);
                long began = System.nanoTime();
                String value = steps.run(call);
                outcomes.add(new Outcome(step, value, call.ran(), began, System.nanoTime()));
            }
            return Response.ok(outcomes).build();
        } catch (Exception e) {
            LOG.errorf(e, "Step %d of '%s' failed", outcomes.size() + 1, script);
            return Response.serverError().entity(e.toString()).build();
        } finally {
            running.remove(Thread.currentThread());
            transactions.abandon();
        }
    }

    /** How many scripts stand still, at a gate or for another's load. */
    @GET
    @Path("/waiting")
    public long waiting() {
        return running.stream()
                .map(Thread::getState)
                .filter(state -> state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
                .count();
    }

    @GET
    @Path("/gates/{name}")
    public int arrivals(String name) {
        return gates.arrivals(name);
    }

    @POST
    @Path("/gates/{name}")
    public void open(String name) {
        gates.open(name);
    }

    @GET
    @Path("/counts/{count}")
    public long count(Count count) {
        return engine.stats().get(count);
    }
}
