package io.cachelab.simulator.policy;

/** The keys of a cache, queued with the next victim first. Policies differ only in where they put a key. */
abstract class EvictionOrder {
    final KeyQueue queue = new KeyQueue();

    abstract void hit(int key);

    void add(int key) {
        queue.addLast(key);
    }

    void remove(int key) {
        queue.remove(key);
    }

    void allow(int distinctKeys) {
        queue.allow(distinctKeys);
    }
}
