/** Turns repeated measurements into figures, tables and charts, for the experiments and the bench alike. */
@NullMarked
package io.cachelab.loadgen.findings;

import org.jspecify.annotations.NullMarked;
