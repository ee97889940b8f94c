package io.cachelab.quarkus.caller;

import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

/** A call of a method that invalidates. Its invalidations must follow every commit that the call takes part in. */
public final class WriteFrame extends Frame {
    private final PendingInvalidations invalidations;
    private volatile boolean awaitsOwnTransaction;
    private volatile boolean sendsAtEnd = true;
    private volatile @Nullable Transaction callersTransaction;

    public WriteFrame(@Nullable Frame outer, PendingInvalidations invalidations) {
        super(outer);
        this.invalidations = invalidations;
    }

    /** The method does all its work in this transaction, which will send the invalidations. */
    public void runsIn(Transaction transaction) {
        invalidations.copyTo(transaction.invalidations());
        callersTransaction = transaction;
        sendsAtEnd = false;
    }

    /** The same, for the transaction that is about to begin around the method. */
    public void runsInItsOwnTransaction() {
        awaitsOwnTransaction = true;
    }

    @Override
    void began(Transaction transaction) {
        if (awaitsOwnTransaction) {
            invalidations.copyTo(transaction.invalidations());
        }
        // Any other transaction commits by itself, and its write is acknowledged when the method returns.
        sendsAtEnd = !awaitsOwnTransaction;
        awaitsOwnTransaction = false;
    }

    boolean covers(Invalidatable cache, String key) {
        return invalidations.covers(cache, key);
    }

    /** Call when the method has ended, however it did. Null if a transaction has taken care of everything. */
    public @Nullable Uni<Void> end() {
        close();
        Transaction transaction = callersTransaction;
        return sendsAtEnd || (transaction != null && !transaction.isOpen()) ? invalidations.send() : null;
    }
}
