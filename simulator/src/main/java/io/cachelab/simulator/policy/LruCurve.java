package io.cachelab.simulator.policy;

import java.util.Arrays;

/**
 * LRU at every size from one pass (Mattson's method). A request hits in a cache of n entries exactly when fewer than n
 * other keys were used since its key last was, so it is enough to count requests by that distance.
 */
public final class LruCurve {
    private final ReuseDistances distances = new ReuseDistances();
    private long[] requestsAtDistance = {};
    private long[] hitsBySize = {0};
    private long requests;
    private int distinctKeys;

    LruCurve() {}

    void replay(RequestBatch batch) {
        requests += batch.count;
        distinctKeys = batch.distinctKeys;
        requestsAtDistance = ArrayGrowth.atLeast(distinctKeys, requestsAtDistance);
        int[] measured = distances.of(batch);
        for (int i = 0; i < batch.count; i++) {
            if (measured[i] != ReuseDistances.FIRST_USE) {
                requestsAtDistance[measured[i]]++;
            }
        }
    }

    public HitCounts counts(long entries) {
        int filled = (int) Math.min(entries, distinctKeys);
        long hits = hitsBySize()[filled];
        return new HitCounts(hits, requests - hits, requests - hits - filled);
    }

    /** Every request but each key's first. */
    public long mostHits() {
        return requests - distinctKeys;
    }

    /** The fewest entries that give this many hits, which must not be above {@link #mostHits}. */
    public int smallestSizeFor(long hits) {
        long[] bySize = hitsBySize();
        int size = 0;
        while (bySize[size] < hits) {
            size++;
        }
        return size;
    }

    /** Summed once, after the last batch. */
    private long[] hitsBySize() {
        if (hitsBySize.length <= distinctKeys) {
            hitsBySize = Arrays.copyOf(hitsBySize, distinctKeys + 1);
            for (int size = 1; size <= distinctKeys; size++) {
                hitsBySize[size] = hitsBySize[size - 1] + requestsAtDistance[size - 1];
            }
        }
        return hitsBySize;
    }
}
