package io.cachelab.app.database;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The connection pool: so many tasks at once, first come first served, and no thread waits. It can be resized while
 * it runs. Shrinking it interrupts nothing; it admits no more until enough have ended.
 */
final class Semaphore {
    private final int maxQueue;
    private final Set<Runnable> queue = new LinkedHashSet<>();
    private int permits;
    private int active;

    Semaphore(int permits, int maxQueue) {
        this.permits = permits;
        this.maxQueue = maxQueue;
    }

    /**
     * Runs the task now or when its turn comes. The task must see to it that {@link #release()} is called.
     *
     * @return false, at once, if the queue is full
     */
    boolean acquire(Runnable task) {
        synchronized (this) {
            if (queue.size() >= maxQueue) {
                return false;
            }
            queue.add(task);
        }
        admit();
        return true;
    }

    /** Takes the task out of the queue, if it is still there. */
    synchronized void abandon(Runnable task) {
        queue.remove(task);
    }

    void release() {
        synchronized (this) {
            active--;
        }
        admit();
    }

    void resize(int newPermits) {
        synchronized (this) {
            permits = newPermits;
        }
        admit();
    }

    private void admit() {
        for (Runnable next = nextAdmitted(); next != null; next = nextAdmitted()) {
            next.run();
        }
    }

    private synchronized @Nullable Runnable nextAdmitted() {
        if (active >= permits || queue.isEmpty()) {
            return null;
        }
        Runnable first = queue.iterator().next();
        queue.remove(first);
        active++;
        return first;
    }

    synchronized int queued() {
        return queue.size();
    }

    synchronized int active() {
        return active;
    }
}
