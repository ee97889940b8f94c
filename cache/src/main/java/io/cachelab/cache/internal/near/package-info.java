/** Copies of values in this process's memory. */
@NullMarked
package io.cachelab.cache.internal.near;

import org.jspecify.annotations.NullMarked;
