/** The interceptors behind {@code @CacheInvalidate} and {@code @CacheInvalidateAll}. */
@NullMarked
package io.cachelab.quarkus.write;

import org.jspecify.annotations.NullMarked;
