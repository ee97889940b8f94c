/**
 * One pass over a trace answers what size, TTL, policy and key a cache should have. Start at
 * {@link io.cachelab.simulator.Simulation}.
 */
@NullMarked
package io.cachelab.simulator;

import org.jspecify.annotations.NullMarked;
