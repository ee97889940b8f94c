package io.cachelab.cache;

import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;

/** Counts since the engine started. They never go backwards: to "reset" them, keep a baseline and subtract it. */
public final class CacheStats {
    private final LongAdder[] counts = new LongAdder[Count.values().length];

    CacheStats() {
        Arrays.setAll(counts, ignored -> new LongAdder());
    }

    public long get(Count count) {
        return adder(count).sum();
    }

    void add(Count count) {
        adder(count).increment();
    }

    @SuppressWarnings("EnumOrdinal") // Only an index into our own array, on the path of every hit.
    private LongAdder adder(Count count) {
        return counts[count.ordinal()];
    }
}
