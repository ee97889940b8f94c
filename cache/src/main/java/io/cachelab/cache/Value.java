package io.cachelab.cache;

import org.jspecify.annotations.Nullable;

/** A decoded value with its times. {@code codec} tells a reader of another type that it is not for them. */
record Value<V>(@Nullable V item, Codec<V> codec, long freshUntil, long ttlMillis) {
    /** From when a hit under this policy starts a refresh. */
    long refreshAt(Policy policy) {
        return freshUntil - (long) (ttlMillis * policy.ahead());
    }
}
