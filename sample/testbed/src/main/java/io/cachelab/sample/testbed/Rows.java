package io.cachelab.sample.testbed;

import io.cachelab.sample.catalogue.Book;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Steps that read and write a book's title without a word to the cache. */
@Singleton
class Rows implements Steps.Source {
    private static final String UPDATE = "update book set title = ?, version = version + 1 where id = ?";

    private final EntityManager session;
    private final DataSource pool;

    Rows(EntityManager session, DataSource pool) {
        this.session = session;
        this.pool = pool;
    }

    @Override
    public void addTo(Steps steps) {
        steps.question("find", call -> find(call.id()).title);
        steps.question("lock", call -> lock(call.id()).title);
        steps.action("edit", call -> find(call.id()).title = call.text());
        steps.action("flush", call -> session.flush());
        steps.action("native", call -> updateNatively(call.id(), call.text()));
        steps.action("jdbc", call -> updateByJdbc(call.id(), call.text()));
    }

    /** As the session first read it, however long ago that was. */
    Book find(long id) {
        return session.find(Book.class, id);
    }

    /** As it is now, and safe from other writers until the transaction ends. */
    Book lock(long id) {
        session.flush();
        session.detach(session.getReference(Book.class, id));
        return session.find(Book.class, id, LockModeType.PESSIMISTIC_WRITE);
    }

    void updateNatively(long id, String title) {
        session.createNativeQuery(UPDATE)
                .setParameter(1, title)
                .setParameter(2, id)
                .executeUpdate();
    }

    void updateByJdbc(long id, String title) {
        try (Connection connection = pool.getConnection();
                PreparedStatement update = connection.prepareStatement(UPDATE)) {
            update.setString(1, title);
            update.setLong(2, id);
            update.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
