package io.cachelab.bench.driver.race;

import io.cachelab.loadgen.results.Section;

/** One workload, on which the contenders are compared. */
public interface Race {
    String name();

    String question();

    Section run(Field field);
}
