/** One read: {@code ReadPath} for a hit, and {@code MissPath} from there to the store. */
@NullMarked
package io.cachelab.cache.internal.read;

import org.jspecify.annotations.NullMarked;
