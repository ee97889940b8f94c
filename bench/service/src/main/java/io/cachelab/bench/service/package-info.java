/** What the contenders share: the value, the database and the annotated methods. */
@NullMarked
package io.cachelab.bench.service;

import org.jspecify.annotations.NullMarked;
