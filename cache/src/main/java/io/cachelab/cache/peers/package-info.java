/** How replicas learn of each other's invalidations, and know that they have missed none. */
@NullMarked
package io.cachelab.cache.peers;

import org.jspecify.annotations.NullMarked;
