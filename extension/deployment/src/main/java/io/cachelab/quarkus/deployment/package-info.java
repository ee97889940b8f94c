/** What the extension does while an application is built. */
@NullMarked
package io.cachelab.quarkus.deployment;

import org.jspecify.annotations.NullMarked;
