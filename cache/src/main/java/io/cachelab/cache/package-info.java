/** The cache's API and its one read path. The packages below this one are internal. */
@NullMarked
package io.cachelab.cache;

import org.jspecify.annotations.NullMarked;
