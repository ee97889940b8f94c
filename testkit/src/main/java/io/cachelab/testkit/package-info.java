/** Real servers for tests: containers where a Docker engine answers, the native programs otherwise. */
@NullMarked
package io.cachelab.testkit;

import org.jspecify.annotations.NullMarked;
