package io.cachelab.loadgen.experiment.runner;

import io.cachelab.loadgen.findings.Curve;
import io.cachelab.loadgen.findings.Measurement;
import io.cachelab.loadgen.lab.StatsTotals;
import io.cachelab.loadgen.load.LoadPlan;
import io.cachelab.loadgen.load.LoadResult;
import io.cachelab.loadgen.results.Table;
import java.util.List;

/** The columns that most experiments share, and how a run fills them. */
public final class CommonColumns {
    public static final Table.Column THROUGHPUT = new Table.Column("throughputRps", "requests/s");
    public static final Table.Column MEAN = new Table.Column("meanMs", "mean ms");
    public static final Table.Column P50 = new Table.Column("p50Ms", "p50 ms");
    public static final Table.Column P99 = new Table.Column("p99Ms", "p99 ms");
    public static final Table.Column MAX = new Table.Column("maxMs", "max ms");
    public static final Table.Column FAILED = new Table.Column("errors", "failed");
    public static final Table.Column REQUESTS = new Table.Column("totalRequests", "requests");
    public static final Table.Column HIT_PERCENT = new Table.Column("hitPercent", "hit %");
    public static final Table.Column QUERIES = new Table.Column("dbQueries", "queries");
    public static final Table.Column QUERIES_PER_REQUEST = new Table.Column("queriesPerRequest", "queries a request");
    public static final Table.Column QUEUE = new Table.Column("dbMaxQueueDepth", "deepest queue");
    public static final Table.Column WAIT = new Table.Column("dbAvgWaitMs", "db wait ms");
    public static final Table.Column CACHE_ERRORS = new Table.Column("cacheErrors", "cache errors");

    public static final Table.Column REPLICAS = new Table.Column("replicas", "replicas");

    /** The curve's last point stands for the maximum. */
    private static final int MAX_NINES = 5;

    private CommonColumns() {}

    static void record(Measurement measurement, LoadResult load, LoadPlan plan) {
        measurement.with(THROUGHPUT, load.throughputRps()).with(FAILED, (double) load.errors());
        measurement
                .with(MEAN, load.latencyMs().mean())
                .with(P50, load.latencyMs().p50());
        measurement.with(P99, load.latencyMs().p99()).with(MAX, load.latencyMs().max());
        load.notes().forEach(measurement::note);
        for (int tenths = 3; tenths <= 10 * MAX_NINES; tenths++) {
            double percentile = tenths == 10 * MAX_NINES ? 100 : 100 - 100 / Math.pow(10, tenths / 10.0);
            measurement.curve(Curve.LATENCY).add(tenths / 10.0, load.latencyAt(percentile));
        }
        // The last row also holds the requests that ended after the run did.
        for (LoadResult.Row row : load.timeline().subList(0, load.timeline().size() - 1)) {
            measurement
                    .curve(Curve.THROUGHPUT)
                    .add(
                            plan.warmup().toSeconds() + row.second(),
                            (row.requests() - row.errors()) * 1e3 / plan.step().toMillis());
        }
    }

    static void record(Measurement measurement, StatsTotals counters) {
        for (Table.Column metric : List.of(REQUESTS, QUERIES, QUERIES_PER_REQUEST, QUEUE, WAIT, CACHE_ERRORS)) {
            measurement.with(metric, counters.get(metric.id()));
        }
        measurement.with(HIT_PERCENT, 100 * counters.get("hitRatio"));
    }
}
