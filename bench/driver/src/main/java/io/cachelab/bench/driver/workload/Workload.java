package io.cachelab.bench.driver.workload;

import io.cachelab.loadgen.results.Section;

/** One workload, on which the contenders are compared. */
public interface Workload {
    /** The least ratio to a peer that still counts as level with it: the peer is 5% ahead. */
    double LEVEL = 1 / 1.05;

    String name();

    String question();

    Section run(BenchRun bench);
}
