/** What Redis holds: entries, their tags and tokens, and the limits on their names. */
@NullMarked
package io.cachelab.cache.internal.entry;

import org.jspecify.annotations.NullMarked;
