/** The lab's endpoints, on a simulated database. */
@NullMarked
package io.cachelab.app.lab;

import org.jspecify.annotations.NullMarked;
