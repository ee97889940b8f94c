package io.cachelab.quarkus.write;

import io.cachelab.quarkus.caller.AsyncTransactionFrame;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.CompletionStage;

/**
 * An asynchronous {@code @Transactional} method can commit on an event loop, which may not wait for the transaction's
 * invalidations. So the method's result waits for them instead.
 */
@Interceptor
@AsyncTransactionInterceptor.Awaited
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 199)
public class AsyncTransactionInterceptor {
    /** A build step puts this on such methods. The priority is just outside {@code @Transactional}'s. */
    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Awaited {}

    @AroundInvoke
    Object intercept(InvocationContext call) throws Exception {
        AsyncTransactionFrame frame = new AsyncTransactionFrame();
        Object result;
        try {
            result = frame.call(call::proceed);
        } finally {
            frame.close();
        }
        if (result instanceof Uni<?> uni) {
            return uni.eventually(frame::settled);
        }
        if (result instanceof Multi<?> multi) {
            return multi.onTermination().call(frame::settled);
        }
        return result instanceof CompletionStage<?> stage
                ? Uni.createFrom()
                        .completionStage(stage)
                        .eventually(frame::settled)
                        .subscribeAsCompletionStage()
                : result;
    }
}
