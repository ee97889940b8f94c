package io.cachelab.quarkus.caller;

import io.smallrye.mutiny.Uni;
import java.util.Collection;

/** A cache's entries, as far as a write needs to know them. */
public interface Invalidatable {
    Uni<Void> invalidate(Collection<String> keys);

    Uni<Void> invalidateAll();
}
