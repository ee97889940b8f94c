package io.cachelab.quarkus.caller;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The sessions that hold the caller's entities. A bean, in a service that has Hibernate ORM. */
public interface OrmSessions {
    /** When the current request first used a session outside a transaction, by the {@link Ticker}. */
    OptionalLong requestBegan();

    /** Whether the transaction's entities have changes that the database has not been told of yet. */
    boolean haveChanges(Transaction transaction);

    /** Whether entities have changes that no commit will save. */
    boolean haveChangesThatStayUnsaved(@Nullable Transaction transaction);
}
