package io.cachelab.cache;

/** What the cache counts. Each read ends as exactly one of the first six, even if it fails or its caller has left. */
public enum Count {
    NEAR_HITS,
    REDIS_HITS,
    STALE_HITS,
    /** Misses that called the loader. */
    LOADS,
    /** Misses that shared a load on this replica. */
    JOINS,
    /** Misses that were answered by another replica's load. */
    LEASE_WAITS,
    /** Loads in the background. */
    REFRESHES,
    REFRESH_ERRORS,
    /** Reads, stores and invalidations for which Redis could not be used. */
    REDIS_ERRORS,
    /** Near copies pushed out for want of room. */
    NEAR_EVICTIONS
}
