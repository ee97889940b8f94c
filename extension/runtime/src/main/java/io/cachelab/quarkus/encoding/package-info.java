/** Arguments as Redis keys, and results as bytes. */
@NullMarked
package io.cachelab.quarkus.encoding;

import org.jspecify.annotations.NullMarked;
