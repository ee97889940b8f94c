package io.cachelab.cache;

import io.smallrye.mutiny.Uni;

/**
 * Reads a value from its source. A null item means "not found", which is cached too; a failure is never cached. It is
 * called on the caller's event loop, or on the cache's if the caller has none, so it must not block.
 */
@FunctionalInterface
public interface Loader<V> {
    Uni<V> load();
}
