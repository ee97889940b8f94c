package io.cachelab.loadgen.stats;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** What happened between two snapshots, a second. */
record StatsRates(
        long requests,
        double hitPercent,
        long nearHits,
        long joins,
        long leaseWaits,
        long queries,
        long queueDepth,
        long cacheErrors,
        long evictions) {
    static final String HEADER = "requests/s   hit %   near/s  joins/s  waits/s  queries/s  queue  errors/s  evicted/s";

    static StatsRates between(StatsSnapshot before, StatsSnapshot after, double seconds) {
        ToLongFunction<String> rate = field -> Math.round(growth(before, after, field) / seconds);
        long hits = growth(before, after, "cacheHits");
        long evicted = before.redis() == null || after.redis() == null
                ? 0
                : Math.max(0, after.redis().evictedKeys() - before.redis().evictedKeys());
        return new StatsRates(
                rate.applyAsLong("totalRequests"),
                100.0 * hits / Math.max(1, hits + growth(before, after, "cacheMisses")),
                rate.applyAsLong("nearHits"),
                rate.applyAsLong("singleFlightJoins"),
                rate.applyAsLong("leaseWaits"),
                rate.applyAsLong("dbQueries"),
                after.total().path("dbQueueDepth").asLong(),
                rate.applyAsLong("cacheErrors"),
                Math.round(evicted / seconds));
    }

    /** Replica by replica, because one may have been reset, restarted or silent in between. */
    private static long growth(StatsSnapshot before, StatsSnapshot after, String field) {
        long sum = 0;
        for (JsonNode now : after.replicas()) {
            for (JsonNode then : before.replicas()) {
                if (then.path("instance").equals(now.path("instance"))) {
                    long growth = now.path(field).asLong() - then.path(field).asLong();
                    sum += growth < 0 ? now.path(field).asLong() : growth;
                }
            }
        }
        return sum;
    }

    String text() {
        return String.format(
                Locale.ROOT,
                "%,10d %7.2f %,8d %,8d %,8d %,10d %,6d %,9d %,10d",
                requests,
                hitPercent,
                nearHits,
                joins,
                leaseWaits,
                queries,
                queueDepth,
                cacheErrors,
                evictions);
    }
}
