/** The experiments, each a declaration of arms, claims and pictures. */
@NullMarked
package io.cachelab.loadgen.experiments;

import org.jspecify.annotations.NullMarked;
