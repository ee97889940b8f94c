package io.cachelab.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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

/** How the plain routes say which replica answered and from where, encoded once. */
@Singleton
public final class Signature {
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
    private static final CharSequence INSTANCE = HttpHeaders.createOptimized("X-Instance");

    private final CharSequence instance;
    private final Map<Source, byte[]> endings = new EnumMap<>(Source.class);

    Signature(ReplicaSettings replica) {
        instance = HttpHeaders.createOptimized(replica.instance());
        for (Source source : Source.values()) {
            String fields = JsonObject.of("from", word(source), "instance", replica.instance())
                    .encode();
            endings.put(source, ("," + fields.substring(1)).getBytes(UTF_8));
        }
    }

    public static String word(Source source) {
        return source.name().toLowerCase(Locale.ROOT);
    }

    public HttpServerResponse responseTo(HttpServerRequest request) {
        return request.response().putHeader(INSTANCE, instance);
    }

    public static HttpServerResponse asJson(HttpServerResponse response) {
        return response.putHeader(HttpHeaders.CONTENT_TYPE, JSON);
    }

    /** The last two fields of a JSON object, and its closing brace. */
    public byte[] ending(Source source) {
        return requireNonNull(endings.get(source));
    }
}
