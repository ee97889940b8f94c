package io.cachelab.quarkus.backend;

import io.cachelab.cache.Loader;
import io.cachelab.quarkus.encoding.Packed;
import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniSubscriber;
import io.smallrye.mutiny.subscription.UniSubscription;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One read whose caller does not wait. */
final class AsyncRead<V> implements Loader<Packed>, UniSubscriber<Packed> {
    private final UniSubscriber<? super V> caller;
    private final CompletableFuture<Uni<Packed>> prepared = new CompletableFuture<>();

    // Not volatile: only an answer on the starting thread needs to be seen.
    private boolean answered;

    AsyncRead(UniSubscriber<? super V> caller) {
        this.caller = caller;
    }

    /**
     * Mutiny captures the thread's request context whenever a {@code Uni} is built, which costs more than a near hit.
     * So the load is built on the caller's thread, but only once the near tier has missed.
     */
    void start(EngineCache cache, String key, Supplier<Uni<V>> load) {
        cache.read(key, this);
        if (!answered) {
            prepared.complete(load.get().map(cache::pack));
        }
    }

    @Override
    public Uni<Packed> load() {
        return Uni.createFrom().completionStage(prepared).flatMap(load -> load);
    }

    @Override
    public Context context() {
        return caller.context();
    }

    @Override
    public void onSubscribe(UniSubscription subscription) {
        caller.onSubscribe(subscription);
    }

    @Override
    public void onItem(@Nullable Packed packed) {
        answered = true;
        V value;
        try {
            value = EngineCache.unpack(packed);
        } catch (RuntimeException e) {
            caller.onFailure(e);
            return;
        }
        caller.onItem(value);
    }

    @Override
    public void onFailure(Throwable failure) {
        caller.onFailure(failure);
    }
}
