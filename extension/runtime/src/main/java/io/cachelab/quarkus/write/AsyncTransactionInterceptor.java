package io.cachelab.quarkus.write;

import io.cachelab.quarkus.caller.AsyncTransactionFrame;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * An asynchronous {@code @Transactional} method can commit on an event loop, which may not wait for the transaction's
 * invalidations. So the method's result waits for them instead.
 */
public abstract class AsyncTransactionInterceptor {
    private static final int JUST_OUTSIDE_THE_TRANSACTION = Interceptor.Priority.PLATFORM_BEFORE + 199;
    private static final Set<Class<?>> ASYNC =
            Set.of(Uni.class, Multi.class, CompletionStage.class, CompletableFuture.class);

    /** One of the two types that begin a transaction. */
    @Interceptor
    @Transactional(TxType.REQUIRED)
    @Priority(JUST_OUTSIDE_THE_TRANSACTION)
    public static class Required extends AsyncTransactionInterceptor {}

    /** The other. */
    @Interceptor
    @Transactional(TxType.REQUIRES_NEW)
    @Priority(JUST_OUTSIDE_THE_TRANSACTION)
    public static class RequiresNew extends AsyncTransactionInterceptor {}

    @AroundInvoke
    Object intercept(InvocationContext call) throws Exception {
        if (!ASYNC.contains(call.getMethod().getReturnType())) {
            return call.proceed();
        }
        AsyncTransactionFrame frame = new AsyncTransactionFrame();
        Object result;
        try {
            result = frame.call(call::proceed);
        } finally {
            frame.close();
        }
        if (!frame.hasTransaction()) {
            return result;
        }
        if (result instanceof Uni<?> uni) {
            return uni.eventually(frame::settled);
        }
        if (result instanceof Multi<?> multi) {
            return multi.onTermination().call(frame::settled);
        }
        // A copy fails with a CompletionException, as Quarkus's own stage does.
        return result instanceof CompletionStage<?> stage
                ? Uni.createFrom()
                        .completionStage(stage)
                        .eventually(frame::settled)
                        .subscribeAsCompletionStage()
                        .copy()
                : result;
    }
}
