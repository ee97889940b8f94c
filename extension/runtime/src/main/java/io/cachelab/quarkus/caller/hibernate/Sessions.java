package io.cachelab.quarkus.caller.hibernate;

import io.cachelab.quarkus.caller.OrmSessions;
import io.cachelab.quarkus.caller.Transaction;
import io.quarkus.arc.Arc;
import io.quarkus.hibernate.orm.runtime.JPAConfig;
import io.quarkus.hibernate.orm.runtime.session.TransactionScopedSession;
import jakarta.inject.Singleton;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.hibernate.FlushMode;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

/** Finds the sessions behind an injected {@code EntityManager} or Panache, without opening any. */
@Singleton
public class Sessions implements OrmSessions {
    private static final String KEY_IN_TRANSACTION = TransactionScopedSession.class.getSimpleName() + "-";

    private final RequestSessions request;
    private final JPAConfig units;

    Sessions(RequestSessions request, JPAConfig units) {
        this.request = request;
        this.units = units;
    }

    @Override
    public OptionalLong requestBegan() {
        return isInRequest() ? request.began() : OptionalLong.empty();
    }

    @Override
    public boolean haveChanges(Transaction transaction) {
        return areDirty(of(transaction));
    }

    @Override
    public boolean haveChangesThatStayUnsaved(@Nullable Transaction transaction) {
        return (isInRequest() && areDirty(request.all().stream().filter(Session::isOpen)))
                || (transaction != null
                        && areDirty(of(transaction)
                                .filter(session -> session.getHibernateFlushMode() == FlushMode.MANUAL)));
    }

    private static boolean isInRequest() {
        return Arc.container().requestContext().isActive();
    }

    private Stream<Session> of(Transaction transaction) {
        return units.getPersistenceUnits().stream()
                .flatMap(unit -> Stream.ofNullable((Session) transaction.resource(KEY_IN_TRANSACTION + unit)))
                .filter(Session::isOpen);
    }

    private static boolean areDirty(Stream<Session> sessions) {
        try {
            return sessions.anyMatch(Session::isDirty);
        } catch (RuntimeException busy) {
            // Hibernate cannot say in the middle of a load or a flush, as when a converter calls a cached method.
            return true;
        }
    }
}
