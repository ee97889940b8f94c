/** From application.properties to the engine's settings and each cache's policy. */
@NullMarked
package io.cachelab.quarkus.config;

import org.jspecify.annotations.NullMarked;
