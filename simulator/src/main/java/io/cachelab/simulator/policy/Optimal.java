package io.cachelab.simulator.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Belady's rule: give up the key whose next use is furthest away, even if that is the one just missed. No policy has
 * fewer misses. It must know the future, so it alone keeps the whole trace, at four bytes a request.
 */
final class Optimal {
    private static final int NEVER = Integer.MAX_VALUE;

    /** Each request's key, until {@link #lookAhead} replaces it with the time of that key's next use. */
    private final List<int[]> batches = new ArrayList<>();

    private int requests;
    private int distinctKeys;
    private boolean lookedAhead;

    void record(RequestBatch batch) {
        if (batch.count >= NEVER - requests) {
            throw new OutOfMemoryError("optimal takes at most 2 billion requests");
        }
        batches.add(Arrays.copyOf(batch.keys, batch.count));
        requests += batch.count;
        distinctKeys = batch.distinctKeys;
    }

    HitCounts counts(long entries) {
        lookAhead();
        // A stored key is known by the time of its next use, so a request hits when its own time is in the set.
        RequestNumberSet awaited = new RequestNumberSet(requests);
        long stored = 0;
        long neverUsedAgain = 0;
        long hits = 0;
        long evictions = 0;
        int now = 0;
        for (int[] nextUses : batches) {
            for (int nextUse : nextUses) {
                if (awaited.remove(now++)) {
                    hits++;
                } else if (stored < entries) {
                    stored++;
                } else if (nextUse != NEVER && neverUsedAgain > 0) {
                    neverUsedAgain--;
                    evictions++;
                } else if (nextUse != NEVER && nextUse < awaited.latest()) {
                    awaited.remove(awaited.latest());
                    evictions++;
                } else {
                    continue;
                }
                if (nextUse == NEVER) {
                    neverUsedAgain++;
                } else {
                    awaited.add(nextUse);
                }
            }
        }
        return new HitCounts(hits, requests - hits, evictions);
    }

    private void lookAhead() {
        if (lookedAhead) {
            return;
        }
        lookedAhead = true;
        int[] nextUseOf = new int[distinctKeys];
        Arrays.fill(nextUseOf, NEVER);
        int now = requests;
        for (int b = batches.size() - 1; b >= 0; b--) {
            int[] batch = batches.get(b);
            for (int i = batch.length - 1; i >= 0; i--) {
                int key = batch[i];
                batch[i] = nextUseOf[key];
                nextUseOf[key] = --now;
            }
        }
    }
}
