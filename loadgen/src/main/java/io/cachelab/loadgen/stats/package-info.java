/** The replicas' counters, side by side. */
@NullMarked
package io.cachelab.loadgen.stats;

import org.jspecify.annotations.NullMarked;
