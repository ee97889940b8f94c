/** What results.json holds. The terminal's tables and the report are drawn from this alone. */
@NullMarked
package io.cachelab.loadgen.results;

import org.jspecify.annotations.NullMarked;
