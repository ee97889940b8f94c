/** tools/lab bench. */
@NullMarked
package io.cachelab.bench.driver;

import org.jspecify.annotations.NullMarked;
