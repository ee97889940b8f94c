package io.cachelab.sample.testbed;

import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.sql.Connection;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.sql.DataSource;

/** Steps that begin and end transactions, and take connections from the pool. */
@Singleton
class Transactions implements Steps.Source {
    /** What a script has set aside. */
    @RequestScoped
    static class Held {
        private final Deque<Transaction> suspended = new ArrayDeque<>();
        private final Deque<Connection> borrowed = new ArrayDeque<>();

        Deque<Transaction> suspended() {
            return suspended;
        }

        Deque<Connection> borrowed() {
            return borrowed;
        }
    }

    record Committed(Call call) {}

    private final TransactionManager manager;
    private final EntityManager session;
    private final DataSource pool;
    private final Event<Committed> events;
    private final Held held;

    Transactions(
            TransactionManager manager, EntityManager session, DataSource pool, Event<Committed> events, Held held) {
        this.manager = manager;
        this.session = session;
        this.pool = pool;
        this.events = events;
        this.held = held;
    }

    @Override
    public void addTo(Steps steps) {
        steps.action("begin", call -> manager.begin());
        steps.action("commit", call -> manager.commit());
        steps.action("rollback", call -> manager.rollback());
        steps.action("suspend", call -> held.suspended().push(manager.suspend()));
        steps.action("resume", call -> manager.resume(held.suspended().pop()));
        steps.action("snapshot", call -> snapshot());
        steps.action("query", call -> query());
        steps.action("borrow", call -> held.borrowed().push(pool.getConnection()));
        steps.action("give-back", call -> held.borrowed().pop().close());
        steps.action("after-success", call -> events.fire(new Committed(call)));
    }

    /** From here on, the transaction sees the database as it is now. */
    private void snapshot() {
        session.createNativeQuery("set transaction isolation level repeatable read")
                .executeUpdate();
        query();
    }

    private void query() {
        session.createNativeQuery("select 1").getSingleResult();
    }

    void observe(@Observes(during = TransactionPhase.AFTER_SUCCESS) Committed event) {
        event.call().inside();
    }

    /** A script that failed must leave no lock or connection to the next test. */
    void abandon() throws Exception {
        rollBackIfActive();
        while (!held.suspended().isEmpty()) {
            manager.resume(held.suspended().pop());
            rollBackIfActive();
        }
        while (!held.borrowed().isEmpty()) {
            held.borrowed().pop().close();
        }
    }

    private void rollBackIfActive() throws SystemException {
        if (manager.getTransaction() != null) {
            manager.rollback();
        }
    }
}
