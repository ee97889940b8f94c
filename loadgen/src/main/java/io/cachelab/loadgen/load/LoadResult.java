package io.cachelab.loadgen.load;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * What a run measured. It covers the requests that were due in the measured time, however late they ended.
 *
 * @param latencyMs of the successes and the timeouts
 * @param failedLatencyMs of the other failures
 * @param failures requests that got no answer, by cause
 * @param unsent requests of an open loop that were due and never sent, because every connection was busy
 * @param notes reasons to doubt the figures
 */
public record LoadResult(
        String url,
        int connections,
        boolean keepAlive,
        double durationSec,
        long requests,
        long errors,
        long timeouts,
        long retries,
        long unsent,
        double throughputRps,
        LatencySummary latencyMs,
        LatencySummary failedLatencyMs,
        Map<Integer, Long> statusCodes,
        Map<String, Long> failures,
        boolean interrupted,
        List<String> notes,
        List<Row> timeline,
        @JsonIgnore Histogram histogram) {
    /** The requests that ended in the step up to {@code second}. */
    public record Row(
            double second, long requests, long errors, long timeouts, double p50Ms, double p99Ms, double maxMs) {}

    public double latencyAt(double percentile) {
        return LatencySummary.at(histogram, percentile);
    }
}
