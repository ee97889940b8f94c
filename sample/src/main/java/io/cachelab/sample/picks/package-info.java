/** Each shop's staff picks: one cache, with a key for each tenant. */
@NullMarked
package io.cachelab.sample.picks;

import org.jspecify.annotations.NullMarked;
