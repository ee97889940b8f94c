/** The experiments, one a file: a question, its arms and its claims. */
@NullMarked
package io.cachelab.loadgen.experiment.catalogue;

import org.jspecify.annotations.NullMarked;
