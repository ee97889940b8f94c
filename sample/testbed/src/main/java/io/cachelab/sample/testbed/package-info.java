/** Endpoints that exist only so that tests can provoke races. They are no part of the example. */
@NullMarked
package io.cachelab.sample.testbed;

import org.jspecify.annotations.NullMarked;
