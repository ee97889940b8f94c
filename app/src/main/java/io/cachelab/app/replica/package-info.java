/** This replica: its settings, its cache engine and its health. */
@NullMarked
package io.cachelab.app.replica;

import org.jspecify.annotations.NullMarked;
