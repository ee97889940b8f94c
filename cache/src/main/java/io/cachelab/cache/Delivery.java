package io.cachelab.cache;

/** How an invalidation ended. */
public enum Delivery {
    /** No replica will serve the old value to a read that begins from now on. */
    CONFIRMED,
    /**
     * Redis could not be reached in time. This replica does not trust the keys, and keeps trying for as long as it
     * lives. Replicas that still reach Redis know nothing of the write until then, unless an outbox tells them.
     */
    DEFERRED
}
