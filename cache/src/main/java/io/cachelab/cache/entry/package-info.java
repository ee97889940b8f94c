/** What the cache keeps in Redis: values, leases and tags. */
@NullMarked
package io.cachelab.cache.entry;

import org.jspecify.annotations.NullMarked;
