/** Models of caches. They see keys as numbers from 0 up, so their state is arrays and no hashing is repeated. */
@NullMarked
package io.cachelab.simulator.policy;

import org.jspecify.annotations.NullMarked;
