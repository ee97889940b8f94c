/** The stale-read checker: traffic, faults and a verdict. */
@NullMarked
package io.cachelab.loadgen.verify;

import org.jspecify.annotations.NullMarked;
