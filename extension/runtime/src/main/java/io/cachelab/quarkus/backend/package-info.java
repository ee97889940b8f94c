/** What stands behind the annotations and interfaces of io.quarkus.cache. */
@NullMarked
package io.cachelab.quarkus.backend;

import org.jspecify.annotations.NullMarked;
