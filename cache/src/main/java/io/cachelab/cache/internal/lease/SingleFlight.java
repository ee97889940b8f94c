package io.cachelab.cache.internal.lease;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * At most one piece of work a key; whoever asks while it runs shares its result. Nothing is kept once it ends, so a
 * failure is never remembered. Used from one thread.
 */
public final class SingleFlight {
    private final Map<Object, Future<?>> running = new HashMap<>();

    public boolean isRunning(Object key) {
        return running.containsKey(key);
    }

    /** Starts {@code work} as the key's flight, or joins the one there is and passes its result to {@code onJoined}. */
    @SuppressWarnings("unchecked") // Equal keys stand for the same work.
    public <T> Future<T> run(Object key, Supplier<Future<T>> work, Function<T, Future<T>> onJoined) {
        Future<T> flight = (Future<T>) running.get(key);
        if (flight != null) {
            return flight.compose(onJoined);
        }
        Promise<T> result = Promise.promise();
        running.put(key, result.future());
        // Forget first: a caller that is told of a failure and asks again must start afresh.
        work.get().andThen(ended -> running.remove(key)).onComplete(result);
        return result.future();
    }
}
