/** Ways to keep a cached product true: the safe one, and five common recipes to compare it with. */
@NullMarked
package io.cachelab.app.shop.strategy;

import org.jspecify.annotations.NullMarked;
