package io.cachelab.quarkus.backend;

import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheManager;
import io.quarkus.cache.CacheResult;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Instance;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.ArrayList;
import java.util.List;

/** Quarkus acts on {@code @CacheInvalidate} only before the method runs. */
@Interceptor
@CacheInvalidate(cacheName = "")
@Priority(AfterWrite.PRIORITY)
public class InvalidateAfterWrite extends AfterWrite {
    InvalidateAfterWrite(CacheManager caches, Instance<TransactionSynchronizationRegistry> transactions) {
        super(caches, transactions);
    }

    @AroundInvoke
    Object intercept(InvocationContext call) throws Exception {
        var bindings = getInterceptionContext(call, CacheInvalidate.class, true);
        List<Short> positions = bindings.getCacheKeyParameterPositions();
        List<Uni<Void>> invalidations = new ArrayList<>();
        for (CacheInvalidate binding : bindings.getInterceptorBindings()) {
            if (!storesItsResult(call, binding)) {
                ours(binding.cacheName())
                        .map(cache -> cache.invalidate(getCacheKey(
                                cache, binding.keyGenerator(), positions, call.getMethod(), call.getParameters())))
                        .ifPresent(invalidations::add);
            }
        }
        return invalidations.isEmpty() ? call.proceed() : proceedThen(call, together(invalidations));
    }

    private Object proceedThen(InvocationContext call, Uni<Void> invalidate) throws Exception {
        ReturnType returnType = determineReturnType(call.getMethod().getReturnType());
        if (returnType != ReturnType.NonAsync) {
            Uni<Object> write =
                    asyncInvocationResultToUni(call.proceed(), returnType).map(item -> item);
            return createAsyncResult(write.eventually(() -> invalidate), returnType);
        }
        alsoAfterTheTransaction(invalidate);
        try {
            return call.proceed();
        } finally {
            invalidate.await().indefinitely();
        }
    }

    /** Both annotations on one key mean "reload": the method then holds the lease, and its result is the new value. */
    private static boolean storesItsResult(InvocationContext call, CacheInvalidate binding) {
        CacheResult result = call.getMethod().getAnnotation(CacheResult.class);
        return result != null
                && result.cacheName().equals(binding.cacheName())
                && result.keyGenerator().equals(binding.keyGenerator());
    }
}
