/** The cache as a Quarkus extension: its beans and its start. */
@NullMarked
package io.cachelab.quarkus;

import org.jspecify.annotations.NullMarked;
