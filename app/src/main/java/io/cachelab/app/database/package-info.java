/** The slow database: a limit on concurrent queries, a queue and a delay. */
@NullMarked
package io.cachelab.app.database;

import org.jspecify.annotations.NullMarked;
