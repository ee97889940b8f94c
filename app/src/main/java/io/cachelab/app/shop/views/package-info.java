/** View counts, written at once or in batches. */
@NullMarked
package io.cachelab.app.shop.views;

import org.jspecify.annotations.NullMarked;
