/** The caller's JDBC connections. Used only in a service that has Agroal. */
@NullMarked
package io.cachelab.quarkus.caller.jdbc;

import org.jspecify.annotations.NullMarked;
