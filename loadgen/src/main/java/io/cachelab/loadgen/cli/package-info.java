/** What every command shares: output, progress, errors and Ctrl-C. */
@NullMarked
package io.cachelab.loadgen.cli;

import org.jspecify.annotations.NullMarked;
