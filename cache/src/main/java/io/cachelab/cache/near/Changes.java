package io.cachelab.cache.near;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Remembers, in fixed memory, whether a Redis key has changed since a given moment. Keys share stripes, so the answer
 * may be yes for a key that did not change, which costs one read of Redis; it is never no for one that did. One
 * thread writes and any may ask.
 */
public final class Changes {
    private static final int STRIPES = 1 << 16;

    private final AtomicLongArray changedAt = new AtomicLongArray(STRIPES);
    private volatile long everythingChangedAt;
    private long now;

    /** The present moment, on a clock that ticks at each change. Take it before sending a read. */
    public long now() {
        return now;
    }

    public void record(String key) {
        changedAt.set(stripe(key), ++now);
    }

    public void recordEverything() {
        everythingChangedAt = ++now;
    }

    public boolean since(long moment, String key) {
        return since(moment, stripe(key));
    }

    boolean since(long moment, int stripe) {
        return everythingChangedAt > moment || changedAt.get(stripe) > moment;
    }

    static int stripe(String key) {
        return (key.hashCode() * 0x9E3779B9) >>> 16;
    }
}
