package io.cachelab.loadgen.experiment.runner;

import static java.util.Objects.requireNonNull;

import io.cachelab.loadgen.lab.StatsTotals;
import io.cachelab.loadgen.load.LoadPlan;
import io.cachelab.loadgen.load.LoadResult;
import io.cachelab.loadgen.results.Chart;
import io.cachelab.loadgen.results.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one run of one arm measured. */
public final class Measurement {
    /** The curve's last point stands for the maximum. */
    private static final int MAX_NINES = 5;

    final Map<Table.Column, Double> figures = new HashMap<>();
    final List<String> notes = new ArrayList<>();
    String setup = "";
    private final Map<Curve, Chart.Series> curves = new EnumMap<>(Curve.class);

    public Measurement with(Table.Column metric, double value) {
        figures.put(metric, value);
        return this;
    }

    /** Says in words how the arm was run, for the report's settings. */
    public Measurement describedAs(String words) {
        setup = words;
        return this;
    }

    public double get(Table.Column metric) {
        return requireNonNull(figures.get(metric), metric.id());
    }

    public Chart.Series curve(Curve curve) {
        return curves.computeIfAbsent(curve, ignored -> Chart.Series.empty(""));
    }

    void record(LoadResult load, LoadPlan plan) {
        with(CommonColumns.THROUGHPUT, load.throughputRps()).with(CommonColumns.FAILED, (double) load.errors());
        with(CommonColumns.MEAN, load.latencyMs().mean())
                .with(CommonColumns.P50, load.latencyMs().p50());
        with(CommonColumns.P99, load.latencyMs().p99())
                .with(CommonColumns.MAX, load.latencyMs().max());
        notes.addAll(load.notes());
        for (int tenths = 3; tenths <= 10 * MAX_NINES; tenths++) {
            double percentile = tenths == 10 * MAX_NINES ? 100 : 100 - 100 / Math.pow(10, tenths / 10.0);
            curve(Curve.LATENCY).add(tenths / 10.0, load.latencyAt(percentile));
        }
        // The last row also holds the requests that ended after the run did.
        for (LoadResult.Row row : load.timeline().subList(0, load.timeline().size() - 1)) {
            curve(Curve.THROUGHPUT)
                    .add(
                            plan.warmup().toSeconds() + row.second(),
                            (row.requests() - row.errors()) * 1e3 / plan.step().toMillis());
        }
    }

    void record(StatsTotals counters) {
        for (Table.Column metric : List.of(
                CommonColumns.REQUESTS,
                CommonColumns.QUERIES,
                CommonColumns.QUERIES_PER_REQUEST,
                CommonColumns.QUEUE,
                CommonColumns.WAIT,
                CommonColumns.CACHE_ERRORS)) {
            with(metric, counters.get(metric.id()));
        }
        with(CommonColumns.HIT_PERCENT, 100 * counters.get("hitRatio"));
    }
}
