package io.cachelab.quarkus.backend;

import io.quarkus.cache.Cache;
import io.quarkus.cache.CacheManager;
import io.quarkus.cache.runtime.CacheInterceptor;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.inject.Instance;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * Adds the invalidations that Quarkus leaves out. One must follow the write, however the method ended, and the end of a
 * transaction around it: a read before then would cache the old value again.
 */
abstract class AfterWrite extends CacheInterceptor {
    /** Inside Quarkus's three cache interceptors, and outside the method's own transaction. */
    static final int PRIORITY = BASE_PRIORITY + 3;

    private final CacheManager caches;
    private final Optional<TransactionSynchronizationRegistry> transactions;

    AfterWrite(CacheManager caches, Instance<TransactionSynchronizationRegistry> transactions) {
        this.caches = caches;
        this.transactions = transactions.stream().findAny();
    }

    Cache named(String name) {
        return caches.getCache(name).orElseThrow();
    }

    /** Empty for a cache of another backend, which keeps Quarkus's behaviour. */
    Optional<Cache> ours(String name) {
        return caches.getCache(name).filter(EngineCache.class::isInstance);
    }

    static Uni<Void> together(List<Uni<Void>> invalidations) {
        return Uni.join().all(invalidations).andCollectFailures().replaceWithVoid();
    }

    Object callThen(Callable<Object> write, Uni<Void> invalidate) throws Exception {
        alsoAfterTheTransaction(invalidate);
        try {
            return write.call();
        } finally {
            invalidate.await().indefinitely();
        }
    }

    void alsoAfterTheTransaction(Uni<Void> invalidate) {
        transactions
                .filter(registry -> registry.getTransactionStatus() == Status.STATUS_ACTIVE)
                .ifPresent(registry -> registry.registerInterposedSynchronization(new AtEnd(invalidate)));
    }

    /** After a rollback too: a read inside the transaction may have cached what was never committed. */
    private record AtEnd(Uni<Void> invalidate) implements Synchronization {
        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            invalidate.await().indefinitely();
        }
    }
}
