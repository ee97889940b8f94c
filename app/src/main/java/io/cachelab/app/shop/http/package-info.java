/** What the shop's endpoints share: checks on input, counting, and the shape of a cached answer. */
@NullMarked
package io.cachelab.app.shop.http;

import org.jspecify.annotations.NullMarked;
