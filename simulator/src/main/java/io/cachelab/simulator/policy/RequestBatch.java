package io.cachelab.simulator.policy;

/** A run of requests in parallel arrays. Keys are numbered from 0 in the order of their first use. */
public final class RequestBatch {
    public final int[] keys;
    public final long[] micros;
    public final long[] sizes;
    public int count;

    /** Every key in this batch, and in those before it, is below this number. */
    public int distinctKeys;

    public RequestBatch(int capacity) {
        keys = new int[capacity];
        micros = new long[capacity];
        sizes = new long[capacity];
    }
}
