package io.cachelab.loadgen.simulate.policy;

/** Evicts the key that was stored longest ago. */
final class Fifo extends EvictionOrder {
    @Override
    void hit(int key) {}
}
