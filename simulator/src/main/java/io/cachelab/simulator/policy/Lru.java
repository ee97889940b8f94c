package io.cachelab.simulator.policy;

/** Evicts the key that was used longest ago. */
final class Lru extends EvictionOrder {
    @Override
    void hit(int key) {
        queue.remove(key);
        queue.addLast(key);
    }
}
