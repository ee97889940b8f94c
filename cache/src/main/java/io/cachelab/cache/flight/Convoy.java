package io.cachelab.cache.flight;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Like {@link SingleFlight}, but a caller shares only work that starts after it arrived. Work already under way may
 * have read its data before a write that the caller knows of, so latecomers gather and leave together when it ends.
 * Used from the thread of its executor.
 */
public final class Convoy<K, T> {
    private record Gathering<T>(Supplier<Future<T>> work, Promise<T> result) {}

    private final Map<K, Gathering<T>> gathering = new HashMap<>();
    private final Set<K> underWay = new HashSet<>();
    private final Executor executor;

    public Convoy(Executor executor) {
        this.executor = executor;
    }

    /** Takes the key's next convoy, which runs the {@code work} of its first member. */
    public Future<T> run(K key, Supplier<Future<T>> work) {
        Gathering<T> next = gathering.get(key);
        if (next == null) {
            next = new Gathering<>(work, Promise.promise());
            gathering.put(key, next);
            if (underWay.add(key)) {
                executor.execute(() -> depart(key));
            }
        }
        return next.result().future();
    }

    private void depart(K key) {
        Gathering<T> convoy = gathering.remove(key);
        if (convoy == null) {
            underWay.remove(key);
            return;
        }
        convoy.work().get().onComplete(outcome -> {
            convoy.result().handle(outcome);
            executor.execute(() -> depart(key));
        });
    }
}
