package io.cachelab.simulator.policy;

/** The eviction policies, as the command line spells them. */
public enum EvictionPolicy {
    lru,
    lfu,
    fifo,
    tinylfu,
    optimal
}
