/** What every workload shares: the running contenders, their names and the pace. */
@NullMarked
package io.cachelab.bench.driver.workload;

import org.jspecify.annotations.NullMarked;
