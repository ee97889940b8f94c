/** Ways to break the running lab, each of which mends what it broke. */
@NullMarked
package io.cachelab.loadgen.verify.faults;

import org.jspecify.annotations.NullMarked;
