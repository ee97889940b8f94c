/** What the environment sets for this replica. */
@NullMarked
package io.cachelab.app.replica;

import org.jspecify.annotations.NullMarked;
