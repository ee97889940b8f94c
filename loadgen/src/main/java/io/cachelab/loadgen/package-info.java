/** The command line. */
@NullMarked
package io.cachelab.loadgen;

import org.jspecify.annotations.NullMarked;
