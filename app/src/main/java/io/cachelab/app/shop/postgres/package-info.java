/** The shop's connections to PostgreSQL, and its schema. */
@NullMarked
package io.cachelab.app.shop.postgres;

import org.jspecify.annotations.NullMarked;
