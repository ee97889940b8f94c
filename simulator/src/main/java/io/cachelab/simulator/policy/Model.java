package io.cachelab.simulator.policy;

/** A cache that starts empty and stores each key it misses. */
interface Model {
    void replay(Batch batch);

    Counts counts();
}
