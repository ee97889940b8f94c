/** The contenders as services, under load. */
@NullMarked
package io.cachelab.bench.driver.http;

import org.jspecify.annotations.NullMarked;
