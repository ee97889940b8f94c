/** The one event loop that owns the cache's state, so that the protocol needs no locks. */
@NullMarked
package io.cachelab.cache.internal.loop;

import org.jspecify.annotations.NullMarked;
