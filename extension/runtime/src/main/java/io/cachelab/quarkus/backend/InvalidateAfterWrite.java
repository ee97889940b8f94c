package io.cachelab.quarkus.backend;

import io.quarkus.cache.Cache;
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
import java.util.concurrent.Callable;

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
        Reload reload = null;
        for (CacheInvalidate binding : bindings.getInterceptorBindings()) {
            Cache cache = named(binding.cacheName());
            boolean reloads = storesItsResult(call, binding);
            if (reloads || cache instanceof EngineCache) {
                Object key =
                        getCacheKey(cache, binding.keyGenerator(), positions, call.getMethod(), call.getParameters());
                if (reloads) {
                    reload = new Reload(cache, key);
                } else {
                    invalidations.add(cache.invalidate(key));
                }
            }
        }
        ReturnType returnType = determineReturnType(call.getMethod().getReturnType());
        if (reload == null && invalidations.isEmpty()) {
            return call.proceed();
        }
        if (returnType != ReturnType.NonAsync) {
            Uni<Object> method = lazily(call, returnType);
            Uni<Object> write = invalidations.isEmpty() ? method : method.eventually(() -> together(invalidations));
            return createAsyncResult(reload == null ? write : reload.reactive(write), returnType);
        }
        Callable<Object> write =
                invalidations.isEmpty() ? call::proceed : () -> callThen(call::proceed, together(invalidations));
        return reload == null ? write.call() : reload.blocking(write, this);
    }

    /** So that a method which throws instead of returning is also followed by its invalidations. */
    private Uni<Object> lazily(InvocationContext call, ReturnType returnType) {
        return Uni.createFrom().deferred(() -> {
            try {
                return asyncInvocationResultToUni(call.proceed(), returnType);
            } catch (Exception e) {
                return Uni.createFrom().failure(e);
            }
        });
    }

    /** The build step takes {@code @CacheResult} off such a method, and leaves its work to {@link Reload}. */
    private static boolean storesItsResult(InvocationContext call, CacheInvalidate binding) {
        CacheResult result = call.getMethod().getAnnotation(CacheResult.class);
        return result != null
                && result.cacheName().equals(binding.cacheName())
                && result.keyGenerator().equals(binding.keyGenerator());
    }
}
