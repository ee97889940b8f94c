package io.cachelab.cache.internal.invalidate;

import java.util.List;
import java.util.stream.Stream;

/** The Redis keys to delete for one key or tag. */
public record Invalidation(String key, List<String> copies) {
    Stream<String> allKeys() {
        return Stream.concat(Stream.of(key), copies.stream());
    }
}
