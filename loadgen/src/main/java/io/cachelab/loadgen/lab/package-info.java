/** The running lab, seen from outside through HTTP and Redis. */
@NullMarked
package io.cachelab.loadgen.lab;

import org.jspecify.annotations.NullMarked;
