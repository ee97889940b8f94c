/** What the caller of a cached method is in the middle of: a write, a load, a transaction or a session. */
@NullMarked
package io.cachelab.quarkus.caller;

import org.jspecify.annotations.NullMarked;
