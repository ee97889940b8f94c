package io.cachelab.cache;

/** Where an answer came from. */
public enum Source {
    /** From a load: the caller's own, or one that it waited for. */
    DATABASE,
    /** From Redis. */
    CACHE,
    /** From this process's memory. */
    NEAR,
    /** From Redis, after it expired. Never after it was invalidated. */
    STALE
}
