/** Invalidations: how they reach Redis and every replica, and what happens when they cannot. */
@NullMarked
package io.cachelab.cache.internal.invalidate;

import org.jspecify.annotations.NullMarked;
