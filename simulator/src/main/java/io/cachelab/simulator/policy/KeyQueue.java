package io.cachelab.simulator.policy;

/** A doubly linked list of keys in one array. A key's two links lie side by side, so they share a cache line. */
final class KeyQueue {
    /** The neighbour of the first and of the last key. */
    static final int END = -1;

    private static final int NOT_QUEUED = 0;

    /** Each link is the index of its neighbour's links. END's are at 2, which leaves 0 to mean "not queued". */
    private int[] links = {0, 0, slot(END), slot(END)};

    void allow(int distinctKeys) {
        links = ArrayGrowth.atLeast(slot(distinctKeys), links);
    }

    boolean contains(int key) {
        return links[slot(key)] != NOT_QUEUED;
    }

    int before(int key) {
        return links[slot(key)] / 2 - 2;
    }

    int after(int key) {
        return links[slot(key) + 1] / 2 - 2;
    }

    int first() {
        return after(END);
    }

    void addLast(int key) {
        addAfter(before(END), key);
    }

    void addAfter(int neighbour, int key) {
        int previous = slot(neighbour);
        int next = links[previous + 1];
        links[slot(key)] = previous;
        links[slot(key) + 1] = next;
        links[previous + 1] = slot(key);
        links[next] = slot(key);
    }

    void remove(int key) {
        int previous = links[slot(key)];
        int next = links[slot(key) + 1];
        links[previous + 1] = next;
        links[next] = previous;
        links[slot(key)] = NOT_QUEUED;
    }

    private static int slot(int key) {
        return 2 * (key + 2);
    }
}
