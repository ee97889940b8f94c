package io.cachelab.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.cachelab.app.replica.ReplicaSettings;
import io.cachelab.cache.Source;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Says which replica answered, and from where. For the plain routes that is encoded once. */
@Singleton
public final class Provenance {
    /** A body with two more fields. */
    public record Stamped<T>(@JsonUnwrapped T body, String from, String instance) {}

    private static final CharSequence INSTANCE = HttpHeaders.createOptimized("X-Instance");

    private final String instance;
    private final CharSequence instanceHeader;
    private final Map<Source, byte[]> endings = new EnumMap<>(Source.class);

    Provenance(ReplicaSettings replica) {
        instance = replica.instance();
        instanceHeader = HttpHeaders.createOptimized(instance);
        for (Source source : Source.values()) {
            String fields =
                    JsonObject.of("from", word(source), "instance", instance).encode();
            endings.put(source, ("," + fields.substring(1)).getBytes(UTF_8));
        }
    }

    private static String word(Source source) {
        return source.name().toLowerCase(Locale.ROOT);
    }

    HttpServerResponse responseTo(HttpServerRequest request) {
        return request.response().putHeader(INSTANCE, instanceHeader);
    }

    public <T> Stamped<T> stamp(T body, Source source) {
        return new Stamped<>(body, word(source), instance);
    }

    /** The last two fields of a JSON object, and its closing brace. */
    public byte[] ending(Source source) {
        return requireNonNull(endings.get(source));
    }
}
