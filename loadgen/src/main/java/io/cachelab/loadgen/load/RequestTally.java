package io.cachelab.loadgen.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** Counts the measured requests. Its memory grows by one small row a step, and not with the requests. */
final class RequestTally {
    private static final int MAX_CAUSES = 20;

    private final Histogram all = LatencySummary.histogram();
    private final Histogram thisStep = LatencySummary.histogram();
    private final Histogram failed = LatencySummary.histogram();
    private final long[] byStatus = new long[1000];
    private final Map<String, Long> failures = new TreeMap<>();
    private final List<LoadResult.Row> timeline = new ArrayList<>();
    private final Consumer<Histogram> log;
    private long requests;
    private long errors;
    private long timeouts;
    private long retries;
    private LoadResult.Row untilThisStep = new LoadResult.Row(0, 0, 0, 0, 0, 0, 0);

    /** {@code log} is lent each step's latencies. */
    RequestTally(Consumer<Histogram> log) {
        this.log = log;
    }

    void answered(int status, long nanos) {
        byStatus[Math.min(status, byStatus.length - 1)]++;
        record(status < 400 ? thisStep : failed, nanos, status >= 400);
    }

    /** A timeout stays in the latency: leaving it out would make a stalling server look fast. */
    void timedOut(long nanos) {
        timeouts++;
        record(thisStep, nanos, true);
    }

    void failed(String cause, long nanos) {
        failures.merge(failures.size() < MAX_CAUSES || failures.containsKey(cause) ? cause : "other", 1L, Long::sum);
        record(failed, nanos, true);
    }

    void retried() {
        retries++;
    }

    private void record(Histogram histogram, long nanos, boolean error) {
        histogram.recordValue(nanos / 1000);
        requests++;
        errors += error ? 1 : 0;
    }

    LoadResult.Row endStep(double second) {
        LoadResult.Row before = untilThisStep;
        LoadResult.Row row = new LoadResult.Row(
                second,
                requests - before.requests(),
                errors - before.errors(),
                timeouts - before.timeouts(),
                LatencySummary.at(thisStep, 50),
                LatencySummary.at(thisStep, 99),
                LatencySummary.at(thisStep, 100));
        timeline.add(row);
        untilThisStep = new LoadResult.Row(second, requests, errors, timeouts, 0, 0, 0);
        log.accept(thisStep);
        all.add(thisStep);
        thisStep.reset();
        return row;
    }

    LoadResult result(LoadPlan plan, double seconds, long unsent, boolean interrupted, List<String> notes) {
        Map<Integer, Long> statusCodes = new TreeMap<>();
        for (int status = 0; status < byStatus.length; status++) {
            if (byStatus[status] > 0) {
                statusCodes.put(status, byStatus[status]);
            }
        }
        double throughput = seconds == 0 ? 0 : Math.round(10 * (requests - errors) / seconds) / 10.0;
        return new LoadResult(
                plan.server().endpoint().url(),
                plan.connections(),
                plan.keepAlive(),
                seconds,
                requests,
                errors,
                timeouts,
                retries,
                unsent,
                throughput,
                LatencySummary.of(all),
                LatencySummary.of(failed),
                statusCodes,
                failures,
                interrupted,
                notes,
                timeline,
                all);
    }
}
