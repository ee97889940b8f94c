package io.cachelab.simulator.policy;

/** Evicts the key that was stored longest ago. */
final class Fifo extends EvictionOrder {
    @Override
    void hit(int key) {}
}
