package io.cachelab.quarkus.backend;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.groups.UniAwait;
import io.smallrye.mutiny.helpers.EmptyUniSubscription;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.smallrye.mutiny.operators.AbstractUni;
import io.smallrye.mutiny.subscription.UniSubscriber;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A get whose loader may block. It runs on the caller's thread, inside the caller's transaction; handing it to a
 * worker would deadlock once a herd had filled the pool with waiters. Only an event loop's goes to a worker.
 */
final class BlockingGet<V> extends AbstractUni<V> {
    private final EngineCache cache;
    private final String key;
    private final Supplier<V> loader;

    BlockingGet(EngineCache cache, String key, Supplier<V> loader) {
        this.cache = cache;
        this.key = key;
        this.loader = loader;
    }

    @Override
    public void subscribe(UniSubscriber<? super V> subscriber) {
        if (!Infrastructure.canCallerThreadBeBlocked()) {
            new AsyncRead<V>(subscriber).start(cache, key, this::onWorker);
            return;
        }
        subscriber.onSubscribe(EmptyUniSubscription.DONE);
        V value;
        try {
            value = new BlockingRead<>(cache, loader).get(key, null);
        } catch (RuntimeException e) {
            subscriber.onFailure(e);
            return;
        }
        subscriber.onItem(value);
    }

    private Uni<V> onWorker() {
        return Uni.createFrom().item(loader).runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }

    /** Quarkus awaits with {@code lockTimeout}, which a {@code subscribe} that blocks would never see. */
    @Override
    public UniAwait<V> await() {
        if (!Infrastructure.canCallerThreadBeBlocked()) {
            return super.await();
        }
        return new UniAwait<>(this, null) {
            @Override
            public @Nullable V atMost(@Nullable Duration patience) {
                return new BlockingRead<>(cache, loader).get(key, patience);
            }
        };
    }
}
