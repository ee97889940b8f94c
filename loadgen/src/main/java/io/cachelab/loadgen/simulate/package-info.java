/** The simulator's command: its options, and its result as tables and charts. */
@NullMarked
package io.cachelab.loadgen.simulate;

import org.jspecify.annotations.NullMarked;
