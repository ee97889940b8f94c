/** The counters as /stats shows them. */
@NullMarked
package io.cachelab.app.stats;

import org.jspecify.annotations.NullMarked;
