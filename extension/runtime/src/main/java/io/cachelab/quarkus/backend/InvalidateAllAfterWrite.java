package io.cachelab.quarkus.backend;

import io.quarkus.cache.Cache;
import io.quarkus.cache.CacheInvalidateAll;
import io.quarkus.cache.CacheManager;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Instance;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.List;

/** Quarkus acts on {@code @CacheInvalidateAll} after the method, but not if it throws or its caller cancels. */
@Interceptor
@CacheInvalidateAll(cacheName = "")
@Priority(AfterWrite.PRIORITY)
public class InvalidateAllAfterWrite extends AfterWrite {
    InvalidateAllAfterWrite(CacheManager caches, Instance<TransactionSynchronizationRegistry> transactions) {
        super(caches, transactions);
    }

    @AroundInvoke
    Object intercept(InvocationContext call) throws Exception {
        var bindings = getInterceptionContext(call, CacheInvalidateAll.class, false);
        List<Uni<Void>> invalidations = bindings.getInterceptorBindings().stream()
                .flatMap(binding -> ours(binding.cacheName()).stream())
                .map(Cache::invalidateAll)
                .toList();
        if (invalidations.isEmpty()) {
            return call.proceed();
        }
        Uni<Void> invalidate = together(invalidations);
        ReturnType returnType = determineReturnType(call.getMethod().getReturnType());
        if (returnType == ReturnType.Uni) {
            return ((Uni<?>) call.proceed()).onCancellation().call(() -> invalidate);
        }
        if (returnType != ReturnType.NonAsync) {
            return call.proceed();
        }
        alsoAfterTheTransaction(invalidate);
        try {
            return call.proceed();
        } catch (Exception e) {
            invalidate.await().indefinitely();
            throw e;
        }
    }
}
