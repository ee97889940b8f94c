package io.cachelab.quarkus.caller;

import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Looks at the calling thread, with whichever of JTA, JDBC and Hibernate the service has. */
@Singleton
public class Callers {
    private final Ticker ticker;
    private final Transaction.@Nullable Source transactions;
    private final @Nullable HeldConnections connections;
    private final @Nullable OrmSessions sessions;
    private final Set<WriteFrame> unfollowedWrites = ConcurrentHashMap.newKeySet();

    Callers(
            Ticker ticker,
            Instance<Transaction.Source> transactions,
            Instance<HeldConnections> connections,
            Instance<OrmSessions> sessions) {
        this.ticker = ticker;
        this.transactions = transactions.stream().findAny().orElse(null);
        this.connections = connections.stream().findAny().orElse(null);
        this.sessions = sessions.stream().findAny().orElse(null);
    }

    public @Nullable Transaction transaction() {
        return transactions == null ? null : transactions.current();
    }

    /** Whether the running code has changed this entry's data, or may have, and has yet to invalidate it. */
    public boolean isWriting(Invalidatable cache, String key) {
        for (Frame frame = Frame.current(); frame != null; frame = frame.outer()) {
            if (frame instanceof WriteFrame write && write.covers(cache, key)) {
                return true;
            }
        }
        Transaction transaction = transaction();
        return (transaction != null && transaction.invalidations().covers(cache, key))
                || (!unfollowedWrites.isEmpty()
                        && unfollowedWrites.stream().anyMatch(write -> write.covers(cache, key)));
    }

    /**
     * For a write whose code a frame cannot follow from thread to thread. Until the returned action is run, every caller
     * in this process counts as a part of it.
     */
    public Runnable assumeAllArePartOf(WriteFrame write) {
        unfollowedWrites.add(write);
        return () -> unfollowedWrites.remove(write);
    }

    /** The caller as it is now, before a load. */
    public Caller current() {
        return new Caller(ticker.nanos(), transaction(), connections, sessions);
    }
}
