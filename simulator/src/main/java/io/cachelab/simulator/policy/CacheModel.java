package io.cachelab.simulator.policy;

/** A cache that starts empty and stores each key it misses. */
interface CacheModel {
    void replay(RequestBatch batch);

    HitCounts counts();
}
