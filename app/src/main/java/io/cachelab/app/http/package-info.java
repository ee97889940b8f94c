/** What every endpoint shares: query strings, errors, and the count of requests. */
@NullMarked
package io.cachelab.app.http;

import org.jspecify.annotations.NullMarked;
