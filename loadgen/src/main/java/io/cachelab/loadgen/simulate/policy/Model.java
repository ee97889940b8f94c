package io.cachelab.loadgen.simulate.policy;

/** A cache that starts empty and stores each key it misses. */
interface Model {
    void replay(Batch batch);

    Counts counts();
}
