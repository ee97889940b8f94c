package io.cachelab.quarkus.caller;

import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A cache's entries, as far as a write needs to know them. */
public interface Invalidatable {
    /**
     * Invalidates entries of any of the service's caches, which are all of one kind, in one step. If a cache went before
     * another that its method reads, it could be filled again from the old value.
     */
    Uni<Void> invalidateTogether(Map<Invalidatable, List<String>> keys, Set<Invalidatable> wholeCaches);
}
