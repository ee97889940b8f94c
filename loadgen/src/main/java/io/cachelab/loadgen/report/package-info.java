/** report.html. */
@NullMarked
package io.cachelab.loadgen.report;

import org.jspecify.annotations.NullMarked;
