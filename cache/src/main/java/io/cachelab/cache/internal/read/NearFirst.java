package io.cachelab.cache.internal.read;

import io.cachelab.cache.Answer;
import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.groups.UniAwait;
import io.smallrye.mutiny.groups.UniSubscribe;
import io.smallrye.mutiny.helpers.EmptyUniSubscription;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.smallrye.mutiny.operators.AbstractUni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.UniSubscriber;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@code Uni} whose item is often at hand. Mutiny's ways to subscribe and to wait prepare for an answer on another
 * thread: they capture and restore the request context, or set up a latch, and either costs more than a near hit.
 */
public abstract class NearFirst<T> extends AbstractUni<T> {
    /** The item, if it can be had without waiting. Every subscription asks again. */
    protected abstract @Nullable Answer<T> atHand();

    /** Serves a subscriber for whom nothing was at hand. */
    protected abstract void fetch(UniSubscriber<? super T> subscriber);

    /** The same for a caller who waits. A null {@code patience} has no end. */
    protected @Nullable T fetchAndWait(@Nullable Duration patience) {
        return pastMemory().await().atMost(patience);
    }

    /** The same, for a caller who has just found nothing at hand. */
    public final Uni<T> pastMemory() {
        return new AbstractUni<>() {
            @Override
            public void subscribe(UniSubscriber<? super T> subscriber) {
                fetch(subscriber);
            }
        };
    }

    @Override
    public final void subscribe(UniSubscriber<? super T> subscriber) {
        Answer<T> near = atHand();
        if (near == null) {
            fetch(subscriber);
        } else {
            subscriber.onSubscribe(EmptyUniSubscription.DONE);
            subscriber.onItem(near.value());
        }
    }

    @Override
    public final UniSubscribe<T> subscribe() {
        return new UniSubscribe<>(this) {
            @Override
            public Cancellable with(
                    Context context, Consumer<? super T> onItem, Consumer<? super Throwable> onFailure) {
                Answer<T> near = atHand();
                if (near == null) {
                    return pastMemory().subscribe().with(context, onItem, onFailure);
                }
                try {
                    onItem.accept(near.value());
                } catch (RuntimeException | Error e) {
                    Infrastructure.handleDroppedException(e);
                }
                return EmptyUniSubscription.DONE;
            }
        };
    }

    @Override
    public final UniAwait<T> await() {
        if (!Infrastructure.canCallerThreadBeBlocked()) {
            // Refused on a hit too, so that the mistake does not wait for a miss to show.
            return super.await();
        }
        return new UniAwait<>(this, null) {
            @Override
            public @Nullable T atMost(@Nullable Duration patience) {
                Answer<T> near = atHand();
                return near == null ? fetchAndWait(patience) : near.value();
            }
        };
    }
}
