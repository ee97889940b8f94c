/** The contenders' libraries, in one process. */
@NullMarked
package io.cachelab.bench.driver.jmh;

import org.jspecify.annotations.NullMarked;
