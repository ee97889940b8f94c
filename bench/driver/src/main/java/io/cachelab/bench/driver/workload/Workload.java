package io.cachelab.bench.driver.workload;

import io.cachelab.loadgen.results.Section;

/** One workload, on which the contenders are compared. */
public interface Workload {
    String name();

    String question();

    Section run(BenchRun bench);
}
