/** Held, pipelined connections to one Redis or to the primaries of a cluster. */
@NullMarked
package io.cachelab.cache.internal.redis;

import org.jspecify.annotations.NullMarked;
