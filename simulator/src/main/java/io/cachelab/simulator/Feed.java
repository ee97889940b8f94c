package io.cachelab.simulator;

import io.cachelab.simulator.policy.Batch;
import io.cachelab.simulator.trace.Request;
import io.cachelab.simulator.trace.Trace;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Turns a trace into batches of numbered keys. A second thread reads the next batch while this one is replayed. */
final class Feed {
    private static final int BATCH = 1 << 16;

    private final Trace trace;
    private final KeyIndex keys;
    private final TraceClock clock;
    private final Request request = new Request();
    private boolean ended;

    Feed(Trace trace, KeyIndex keys, TraceClock clock) {
        this.trace = trace;
        this.keys = keys;
        this.clock = clock;
    }

    void forEach(Consumer<Batch> replay) {
        ExecutorService reader = Executors.newSingleThreadExecutor();
        try {
            Batch current = fill(new Batch(BATCH));
            Batch spare = new Batch(BATCH);
            while (current.count > 0) {
                Batch free = spare;
                Future<Batch> next = reader.submit(() -> fill(free));
                replay.accept(current);
                spare = current;
                current = await(next);
            }
        } finally {
            reader.shutdownNow();
        }
    }

    private Batch fill(Batch batch) {
        batch.count = 0;
        while (!ended && batch.count < BATCH) {
            int start = batch.count;
            batch.count = queueGroup(batch, start);
            keys.numberQueued(batch.keys, start);
        }
        batch.distinctKeys = keys.store.size();
        return batch;
    }

    private int queueGroup(Batch batch, int start) {
        int at = start;
        while (at < BATCH && keys.hasRoom()) {
            if (!trace.next(request)) {
                ended = true;
                break;
            }
            keys.queue(request);
            batch.micros[at] = clock.advance(request.micros);
            batch.sizes[at] = request.size;
            at++;
        }
        return at;
    }

    private static Batch await(Future<Batch> next) {
        try {
            return next.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the simulation was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault
                    ? fault
                    : new IllegalStateException("reading failed", e);
        }
    }
}
