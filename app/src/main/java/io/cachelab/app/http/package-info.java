/** What every endpoint shares: admission, checks on input, errors, and where an answer came from. */
@NullMarked
package io.cachelab.app.http;

import org.jspecify.annotations.NullMarked;
