/** The caller's Hibernate sessions. Used only in a service that has Hibernate ORM. */
@NullMarked
package io.cachelab.quarkus.caller.hibernate;

import org.jspecify.annotations.NullMarked;
