package io.cachelab.cache.flight;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * At most one piece of work a key; whoever asks while it runs shares its result. Nothing is kept once it ends, so a
 * failure is never remembered. Used from one thread.
 */
public final class SingleFlight<K, T> {
    private final Map<K, Future<T>> running = new HashMap<>();

    public boolean isRunning(K key) {
        return running.containsKey(key);
    }

    /** Joins the key's flight, or starts {@code work} as that flight. */
    public Future<T> run(K key, Supplier<Future<T>> work) {
        Future<T> flight = running.get(key);
        if (flight != null) {
            return flight;
        }
        Promise<T> result = Promise.promise();
        running.put(key, result.future());
        work.get().onComplete(outcome -> {
            // Forget first: a caller that is told of a failure and asks again must start afresh.
            running.remove(key);
            result.handle(outcome);
        });
        return result.future();
    }
}
