/** Arguments as Redis keys. */
@NullMarked
package io.cachelab.quarkus.encoding;

import org.jspecify.annotations.NullMarked;
