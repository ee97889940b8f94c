package io.cachelab.cache;

/** Counts since the engine started. They never go backwards: to "reset" them, keep a baseline and subtract it. */
public interface CacheStats {
    long get(Count count);
}
