package io.cachelab.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Writes each chunk when its delay is over, and never before an earlier one. For one writing thread. */
final class DelayLine {
    private final OutputStream output;
    private final AtomicInteger queued = new AtomicInteger();
    private final ExecutorService later = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    });
    private volatile boolean broken;

    DelayLine(OutputStream output) {
        this.output = output;
    }

    void write(byte[] chunk, Duration delay) throws IOException {
        if (broken) {
            throw new IOException("The receiver has gone");
        }
        if (delay.isZero() && queued.get() == 0) {
            output.write(chunk);
            return;
        }
        long due = System.nanoTime() + delay.toNanos();
        queued.incrementAndGet();
        later.execute(() -> writeAt(due, chunk));
    }

    private void writeAt(long due, byte[] chunk) {
        for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
        try {
            output.write(chunk);
        } catch (IOException closed) {
            broken = true;
        }
        queued.decrementAndGet();
    }

    /** Runs {@code last} once everything has been written. */
    void end(Runnable last) {
        later.execute(last);
        later.shutdown();
    }
}
