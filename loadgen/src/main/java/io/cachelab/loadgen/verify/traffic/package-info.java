/** Readers and writers at every replica, on products of their own. */
@NullMarked
package io.cachelab.loadgen.verify.traffic;

import org.jspecify.annotations.NullMarked;
