/** Reads recorded traffic (key lists, tables and access logs) as a stream of requests. */
@NullMarked
package io.cachelab.simulator.trace;

import org.jspecify.annotations.NullMarked;
