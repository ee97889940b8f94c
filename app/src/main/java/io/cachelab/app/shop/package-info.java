/** A grocery shop on PostgreSQL, cached so that no read returns what a finished write has replaced. */
@NullMarked
package io.cachelab.app.shop;

import org.jspecify.annotations.NullMarked;
