package io.cachelab.quarkus.backend;

import io.quarkus.cache.Cache;
import io.quarkus.cache.CacheException;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A call of a method with both {@code @CacheInvalidate} and {@code @CacheResult} on one key. Quarkus would follow the
 * invalidation with an ordinary read, and skip the method if another reader had been quicker to load. Here it always
 * runs: as the load if it can, so that its result is stored, and else as a write.
 */
final class Reload {
    private final Cache cache;
    private final Object key;
    private final AtomicBoolean ran = new AtomicBoolean();

    Reload(Cache cache, Object key) {
        this.cache = cache;
        this.key = key;
    }

    Uni<Object> reactive(Uni<Object> method) {
        Uni<Object> once = method.onSubscription().invoke(() -> ran.set(true));
        return cache.getAsync(key, ignored -> once).onItemOrFailure().transformToUni((item, failure) -> {
            if (!ran.get()) {
                return method.eventually(() -> cache.invalidate(key));
            }
            return failure == null
                    ? Uni.createFrom().item(item)
                    : Uni.createFrom().failure(failure);
        });
    }

    Object blocking(Callable<Object> method, AfterWrite writes) throws Exception {
        try {
            Object result = cache.get(key, ignored -> load(method)).await().indefinitely();
            if (ran.get()) {
                return result;
            }
        } catch (RuntimeException e) {
            if (ran.get()) {
                throw e instanceof CacheException && e.getCause() instanceof Exception cause ? cause : e;
            }
        }
        return writes.callThen(method, cache.invalidate(key));
    }

    private Object load(Callable<Object> method) {
        ran.set(true);
        try {
            return method.call();
        } catch (Exception e) {
            throw new CacheException(e);
        }
    }
}
