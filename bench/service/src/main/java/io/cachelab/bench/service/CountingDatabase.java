package io.cachelab.bench.service;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Takes 40 ms a query, and counts them. A thread stands for a connection of the pool. */
@Singleton
public class CountingDatabase {
    private static final Duration QUERY = Duration.ofMillis(40);

    private final Executor wide = CompletableFuture.delayedExecutor(QUERY.toMillis(), MILLISECONDS, Runnable::run);
    private final ExecutorService poolOfTwo = Executors.newFixedThreadPool(2);
    private final AtomicLong queries = new AtomicLong();

    /** With as many connections as are asked for, so that filling a cache takes no time to speak of. */
    public CompletableFuture<Item> find(String key) {
        return CompletableFuture.supplyAsync(() -> answer(key), wide);
    }

    public CompletableFuture<Item> findThroughPoolOfTwo(String key) {
        return CompletableFuture.supplyAsync(
                () -> {
                    LockSupport.parkNanos(QUERY.toNanos());
                    return answer(key);
                },
                poolOfTwo);
    }

    private Item answer(String key) {
        queries.incrementAndGet();
        return Item.of(key);
    }

    long queries() {
        return queries.get();
    }

    @PreDestroy
    void close() {
        poolOfTwo.shutdownNow();
    }
}
