package io.cachelab.cache.internal.entry;

import java.time.Duration;

/** Spreads TTLs, so that keys which were stored together do not expire together. */
public final class Jitter {
    private Jitter() {}

    /** Evenly in ttl x (1 ± jitter) as {@code random} goes from 0 to 1, and never zero, which Redis refuses. */
    public static long millis(Duration ttl, double jitter, double random) {
        return Math.max(1, Math.round(ttl.toMillis() * (1 + jitter * (2 * random - 1))));
    }
}
