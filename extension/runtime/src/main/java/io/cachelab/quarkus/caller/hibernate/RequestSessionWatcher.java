package io.cachelab.quarkus.caller.hibernate;

import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.hibernate.Session;

/** Sees each session that Quarkus hands to a request outside a transaction, before it is used. */
@Interceptor
@RequestSessionWatcher.Watched
@Priority(Interceptor.Priority.PLATFORM_BEFORE)
public class RequestSessionWatcher {
    /** A build step puts this on the method of Quarkus's that hands them out. */
    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Watched {}

    private final RequestSessions sessions;

    RequestSessionWatcher(RequestSessions sessions) {
        this.sessions = sessions;
    }

    @AroundInvoke
    Object intercept(InvocationContext call) throws Exception {
        Session session = (Session) call.proceed();
        sessions.use(session);
        return session;
    }
}
