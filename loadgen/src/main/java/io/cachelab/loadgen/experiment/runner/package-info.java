/** Runs any experiment: warms the lab, resets it between arms, repeats, and puts everything back. */
@NullMarked
package io.cachelab.loadgen.experiment.runner;

import org.jspecify.annotations.NullMarked;
