/** The command that runs experiments. */
@NullMarked
package io.cachelab.loadgen.experiment;

import org.jspecify.annotations.NullMarked;
