/** What the engine counts and times. */
@NullMarked
package io.cachelab.cache.internal.meters;

import org.jspecify.annotations.NullMarked;
