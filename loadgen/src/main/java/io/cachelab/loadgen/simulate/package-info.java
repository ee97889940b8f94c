/** The offline simulator: one pass over a trace answers what size, TTL, policy and key a cache should have. */
@NullMarked
package io.cachelab.loadgen.simulate;

import org.jspecify.annotations.NullMarked;
