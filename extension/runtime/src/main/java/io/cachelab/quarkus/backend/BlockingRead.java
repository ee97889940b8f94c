package io.cachelab.quarkus.backend;

import io.cachelab.cache.Loader;
import io.cachelab.quarkus.encoding.Packed;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.smallrye.mutiny.subscription.UniSubscriber;
import io.smallrye.mutiny.subscription.UniSubscription;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One read whose caller waits for whichever comes first: the answer, or its turn to load. */
final class BlockingRead<V> implements Loader<Packed>, UniSubscriber<Packed> {
    private final EngineCache cache;
    private final Supplier<V> loader;
    private final CompletableFuture<@Nullable Packed> answer = new CompletableFuture<>();

    /** Completed, when this read is to load, with the place for the result. */
    private final CompletableFuture<CompletableFuture<Packed>> turn = new CompletableFuture<>();

    BlockingRead(EngineCache cache, Supplier<V> loader) {
        this.cache = cache;
        this.loader = loader;
    }

    @Nullable
    V get(String key, @Nullable Duration patience) {
        cache.read(key, this, this);
        try {
            if (!answer.isDone()) {
                CompletableFuture.anyOf(answer, turn)
                        .get(patience == null ? Long.MAX_VALUE : patience.toNanos(), TimeUnit.NANOSECONDS);
            }
            if (!turn.isDone()) {
                return EngineCache.unpack(answer.get());
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
        } catch (TimeoutException e) {
            leave();
            throw new io.smallrye.mutiny.TimeoutException();
        } catch (InterruptedException e) {
            leave();
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
        V value = loadInto(turn.join());
        // Waits for the store, so that the caller's next read is a hit. The value stands even if the load timed out.
        answer.exceptionally(late -> null).join();
        return value;
    }

    private V loadInto(CompletableFuture<Packed> result) {
        try {
            V value = loader.get();
            result.complete(cache.pack(value));
            return value;
        } catch (RuntimeException | Error e) {
            result.completeExceptionally(e);
            throw e;
        }
    }

    /** Others may have joined this read's load, so it must run even though the caller has gone. */
    private void leave() {
        Uni.createFrom()
                .completionStage(turn)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(this::loadInto)
                .subscribe()
                .with(value -> {}, passedToTheOthers -> {});
    }

    @Override
    public Uni<Packed> load() {
        CompletableFuture<Packed> result = new CompletableFuture<>();
        turn.complete(result);
        return Uni.createFrom().completionStage(result);
    }

    @Override
    public void onSubscribe(UniSubscription subscription) {}

    @Override
    public void onItem(@Nullable Packed packed) {
        answer.complete(packed);
    }

    @Override
    public void onFailure(Throwable failure) {
        answer.completeExceptionally(failure);
    }
}
