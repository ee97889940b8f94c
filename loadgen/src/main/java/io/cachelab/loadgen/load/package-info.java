/** The load generator. */
@NullMarked
package io.cachelab.loadgen.load;

import org.jspecify.annotations.NullMarked;
