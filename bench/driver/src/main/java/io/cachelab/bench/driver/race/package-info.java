/** What every race shares: its pace and how it is judged. */
@NullMarked
package io.cachelab.bench.driver.race;

import org.jspecify.annotations.NullMarked;
