/**
 * Results as bytes, and back as exact copies. {@link io.cachelab.quarkus.values.Values} is the way in. Kryo tracks the
 * references and encodes the leaves; a {@code Form} for each class says how its objects come apart and go together.
 */
@NullMarked
package io.cachelab.quarkus.values;

import org.jspecify.annotations.NullMarked;
