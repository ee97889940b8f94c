/** Books: cached entities, and the transactions that change them. */
@NullMarked
package io.cachelab.sample.catalogue;

import org.jspecify.annotations.NullMarked;
