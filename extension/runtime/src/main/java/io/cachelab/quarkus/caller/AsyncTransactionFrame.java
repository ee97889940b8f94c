package io.cachelab.quarkus.caller;

import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

/** A call of an asynchronous {@code @Transactional} method, and the transaction that was begun for it, if one was. */
public final class AsyncTransactionFrame extends Frame {
    private volatile @Nullable Transaction own;

    public AsyncTransactionFrame() {
        super(Frame.current());
    }

    @Override
    void began(Transaction transaction) {
        if (own == null) {
            own = transaction;
        }
    }

    public boolean hasTransaction() {
        return own != null;
    }

    /** Subscribe when the method's result has ended. */
    public Uni<Void> settled() {
        Transaction transaction = own;
        return transaction == null || transaction.isOpen()
                ? Uni.createFrom().voidItem()
                : Uni.createFrom().completionStage(transaction.settled());
    }
}
