package io.cachelab.simulator.policy;

/** One cache to simulate. An entry stored at time t is gone at t + ttl, and a hit does not extend it. */
public record CacheSetup(EvictionPolicy policy, Capacity size, long ttlMicros) {
    public static final long NO_TTL = Long.MAX_VALUE;

    public boolean expires() {
        return ttlMicros != NO_TTL;
    }

    /** Whether only the order of the keys matters, which the LRU curve and the optimum depend on. */
    public boolean orderOnly() {
        return !expires() && !size.inBytes();
    }
}
