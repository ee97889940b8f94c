/** The service that the lab's replica is measured against. */
@NullMarked
package io.cachelab.bench.peer;

import org.jspecify.annotations.NullMarked;
