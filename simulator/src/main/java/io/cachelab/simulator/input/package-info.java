/** How the simulator refuses a user's input, and quotes it. */
@NullMarked
package io.cachelab.simulator.input;

import org.jspecify.annotations.NullMarked;
