/** Carts, which are cached, and checkout, which never reads a cache. */
@NullMarked
package io.cachelab.app.shop.cart;

import org.jspecify.annotations.NullMarked;
