/** One load for many readers: the lease across replicas, its waiters, and single-flight within one. */
@NullMarked
package io.cachelab.cache.internal.lease;

import org.jspecify.annotations.NullMarked;
