package io.cachelab.quarkus.backend;

import io.cachelab.cache.Answer;
import io.cachelab.cache.NearFirst;
import io.cachelab.quarkus.encoding.Packed;
import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniSubscriber;
import io.smallrye.mutiny.subscription.UniSubscription;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A get whose loader returns a {@code Uni}. */
class AsyncGet<V> extends NearFirst<V> {
    final EngineCache cache;
    final String key;
    private final Supplier<Uni<V>> load;

    AsyncGet(EngineCache cache, String key, Supplier<Uni<V>> load) {
        this.cache = cache;
        this.key = key;
        this.load = load;
    }

    @Override
    protected final @Nullable Answer<V> atHand() {
        Answer<Packed> near = cache.peek(key);
        try {
            return near == null ? null : new Answer<V>(EngineCache.unpack(near.value()), near.source());
        } catch (UncheckedIOException e) {
            // The long way meets it again, and has a subscriber to tell.
            return null;
        }
    }

    /** The load is built on the caller's thread, which is where Mutiny captures the request context. */
    @Override
    protected void fetch(UniSubscriber<? super V> caller) {
        Uni<Packed> prepared = load.get().map(cache::pack);
        cache.read(key, () -> prepared, new Unpacking<>(caller));
    }

    private record Unpacking<V>(UniSubscriber<? super V> caller) implements UniSubscriber<Packed> {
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
}
