/** The endpoints for products, their lists and their reviews. */
@NullMarked
package io.cachelab.app.shop.catalogue;

import org.jspecify.annotations.NullMarked;
