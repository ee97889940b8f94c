package io.cachelab.quarkus.values;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;

/** A few idle instances, lent without a lock. A ThreadLocal would make one for every virtual thread, and outlive a reload. */
final class Spares<T> {
    private static final int PLACES = 16;

    /** Places are a cache line apart, so that event loops do not slow each other. */
    private static final int SPACING = 16;

    private final AtomicReferenceArray<T> idle = new AtomicReferenceArray<>(PLACES * SPACING);
    private final Supplier<T> factory;

    Spares(Supplier<T> factory) {
        this.factory = factory;
    }

    T take() {
        T spare = idle.getAndSet(place(), null);
        return spare != null ? spare : factory.get();
    }

    void giveBack(T spare) {
        idle.setRelease(place(), spare);
    }

    private static int place() {
        return (int) (Thread.currentThread().getId() % PLACES) * SPACING;
    }
}
