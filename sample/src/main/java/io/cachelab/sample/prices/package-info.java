/** Prices in other currencies: a cached REST client. */
@NullMarked
package io.cachelab.sample.prices;

import org.jspecify.annotations.NullMarked;
