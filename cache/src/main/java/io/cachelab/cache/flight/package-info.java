/** Ways for callers on one replica to share work. */
@NullMarked
package io.cachelab.cache.flight;

import org.jspecify.annotations.NullMarked;
