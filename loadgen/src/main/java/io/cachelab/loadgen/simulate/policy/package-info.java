/** Models of caches. They see keys as numbers from 0 up, so their state is arrays and no hashing is repeated. */
@NullMarked
package io.cachelab.loadgen.simulate.policy;

import org.jspecify.annotations.NullMarked;
