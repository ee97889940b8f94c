package io.cachelab.cache;

import io.smallrye.mutiny.Uni;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What holds for a whole {@link Namespace}. Every replica must use the same options. */
public record NamespaceOptions(boolean copies, @Nullable Supplier<Uni<Void>> backlog) {
    public static final NamespaceOptions DEFAULT = new NamespaceOptions(false, null);

    /** Allows {@link Policy#withCopies}. Each invalidation then deletes every copy that its key could have. */
    public NamespaceOptions withCopies() {
        return new NamespaceOptions(true, backlog);
    }

    /**
     * For invalidations that are kept outside the cache, in an outbox table for instance. At the start, and whenever
     * it has lost touch with Redis, this replica trusts nothing in the namespace until {@code deliverAll} has been
     * called and has succeeded. It is called on the cache's event loop, and again until it does.
     */
    public NamespaceOptions withBacklog(Supplier<Uni<Void>> deliverAll) {
        return new NamespaceOptions(copies, deliverAll);
    }
}
