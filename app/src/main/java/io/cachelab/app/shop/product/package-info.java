/** A product, and the statements that read and write one. */
@NullMarked
package io.cachelab.app.shop.product;

import org.jspecify.annotations.NullMarked;
