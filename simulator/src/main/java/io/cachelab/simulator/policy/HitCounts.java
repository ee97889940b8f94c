package io.cachelab.simulator.policy;

/** How a cache did. An entry that expires is no eviction, unless it is pushed out before anyone reads it again. */
public record HitCounts(long hits, long misses, long evictions) {}
