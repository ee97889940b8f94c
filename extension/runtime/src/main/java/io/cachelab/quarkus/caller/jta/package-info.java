/** The caller's JTA transaction. Used only in a service that has Narayana. */
@NullMarked
package io.cachelab.quarkus.caller.jta;

import org.jspecify.annotations.NullMarked;
