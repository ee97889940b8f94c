/** Copies of values in this process's memory. */
@NullMarked
package io.cachelab.cache.near;

import org.jspecify.annotations.NullMarked;
