package io.cachelab.app.shop.http;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.cachelab.app.http.Signature;
import io.cachelab.app.replica.ReplicaSettings;
import io.cachelab.cache.Source;

/** A body with two more fields: where it came from, and which replica answered. */
public record Served<T>(@JsonUnwrapped T body, String from, String instance) {
    public static <T> Served<T> of(T body, Source source, ReplicaSettings replica) {
        return new Served<>(body, Signature.word(source), replica.instance());
    }
}
