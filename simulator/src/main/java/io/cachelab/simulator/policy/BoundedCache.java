package io.cachelab.simulator.policy;

/** The size limit and the TTL, around any eviction order. */
final class BoundedCache implements CacheModel {
    private final EvictionOrder order;
    private final long capacity;
    private final long ttlMicros;
    private final boolean inBytes;
    private final boolean expires;

    private long[] storedAt = {};
    private long[] storedSize = {};
    private long used;
    private long hits;
    private long misses;
    private long evictions;

    BoundedCache(CacheSetup setup, EvictionOrder order) {
        this.order = order;
        this.capacity = setup.size().amount();
        this.ttlMicros = setup.ttlMicros();
        this.inBytes = setup.size().inBytes();
        this.expires = setup.expires();
    }

    @Override
    public void replay(RequestBatch batch) {
        order.allow(batch.distinctKeys);
        storedAt = ArrayGrowth.atLeast(expires ? batch.distinctKeys : 0, storedAt);
        storedSize = ArrayGrowth.atLeast(inBytes ? batch.distinctKeys : 0, storedSize);
        for (int i = 0; i < batch.count; i++) {
            read(batch.keys[i], batch.micros[i], inBytes ? batch.sizes[i] : 1);
        }
    }

    @Override
    public HitCounts counts() {
        return new HitCounts(hits, misses, evictions);
    }

    private void read(int key, long now, long size) {
        if (order.queue.contains(key)) {
            if (!expires || now - storedAt[key] < ttlMicros) {
                hits++;
                order.hit(key);
                return;
            }
            drop(key);
        }
        misses++;
        if (size <= capacity) {
            store(key, now, size);
        }
    }

    private void store(int key, long now, long size) {
        while (size > capacity - used) {
            drop(order.queue.first());
            evictions++;
        }
        order.add(key);
        used += size;
        if (expires) {
            storedAt[key] = now;
        }
        if (inBytes) {
            storedSize[key] = size;
        }
    }

    private void drop(int key) {
        order.remove(key);
        used -= inBytes ? storedSize[key] : 1;
    }
}
