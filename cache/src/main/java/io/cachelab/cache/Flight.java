package io.cachelab.cache;

/** How many loads a burst of misses on one key makes. */
public enum Flight {
    /** One for each miss. The store is unconditional. */
    NONE,
    /** One on each replica. The store is unconditional. */
    SINGLE,
    /** One in all, under a lease that also refuses the store if the key was invalidated in the meantime. */
    CLUSTER
}
