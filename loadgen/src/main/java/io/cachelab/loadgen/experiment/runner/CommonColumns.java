package io.cachelab.loadgen.experiment.runner;

import io.cachelab.loadgen.results.Table;

/** The columns that most experiments share. */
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

    private CommonColumns() {}
}
