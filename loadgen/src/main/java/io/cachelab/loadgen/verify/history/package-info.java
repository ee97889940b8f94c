/** Judges reads against the writes that were acknowledged before them. It does no I/O and reads no clock. */
@NullMarked
package io.cachelab.loadgen.verify.history;

import org.jspecify.annotations.NullMarked;
