package io.cachelab.cache;

import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * Remembers, in fixed memory, when this replica last heard that a key or tag was invalidated. Keys share stripes, so it
 * may blame a key for its neighbour's invalidation, which costs one more load; it never forgets one.
 */
final class InvalidationLog {
    private static final int STRIPE_BITS = 15;

    private final long[] heardAt = new long[1 << STRIPE_BITS];
    private final LongSupplier nanos;
    private long everythingAt;

    InvalidationLog(LongSupplier nanos) {
        this.nanos = nanos;
        this.everythingAt = nanos.getAsLong();
        Arrays.fill(heardAt, everythingAt);
    }

    void record(String key) {
        heardAt[stripe(key)] = nanos.getAsLong();
    }

    /** For a flush, and for any time in which invalidations may have gone unheard. */
    void recordEverything() {
        everythingAt = nanos.getAsLong();
    }

    boolean since(long moment, Read.Target<?> target) {
        return everythingAt - moment >= 0
                || heardAt[stripe(target.key())] - moment >= 0
                || target.tagKeys().stream().anyMatch(tag -> heardAt[stripe(tag)] - moment >= 0);
    }

    private static int stripe(String key) {
        return (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - STRIPE_BITS);
    }
}
