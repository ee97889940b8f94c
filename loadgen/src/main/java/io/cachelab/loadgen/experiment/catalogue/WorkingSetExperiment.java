package io.cachelab.loadgen.experiment.catalogue;

import static io.cachelab.loadgen.experiment.runner.CommonColumns.FAILED;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.HIT_PERCENT;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.P50;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.P99;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.QUERIES_PER_REQUEST;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.THROUGHPUT;

import io.cachelab.loadgen.cli.Terminal;
import io.cachelab.loadgen.experiment.runner.Arm;
import io.cachelab.loadgen.experiment.runner.Experiment;
import io.cachelab.loadgen.experiment.runner.Pace;
import io.cachelab.loadgen.findings.Findings;
import io.cachelab.loadgen.findings.Measurement;
import io.cachelab.loadgen.results.Chart;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Table;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** Uniform keys from a cold cache, in six sizes. */
final class WorkingSetExperiment implements Experiment {
    private static final List<Integer> SIZES = List.of(100, 1000, 5000, 20_000, 60_000, 200_000);
    private static final Table.Column GAP = new Table.Column("gap", "gap");

    @Override
    public String name() {
        return "working-set";
    }

    @Override
    public String question() {
        return "What happens to latency as the keys outgrow what has been cached?";
    }

    @Override
    public List<Arm> arms(Pace pace) {
        // No warm-up, so that the hit ratio and the latencies are of the same requests.
        return SIZES.stream()
                .map(keys -> {
                    Duration time = pace.seconds(13, keys > 5000 ? 4 : 9);
                    return new Arm(Terminal.number(keys) + " keys", time, rig -> {
                        Measurement measurement = rig.measure(
                                rig.load("/cached?ttl=300", 32, time).withKeys(keys, 0, 1));
                        return measurement.with(
                                GAP,
                                Math.abs(measurement.get(QUERIES_PER_REQUEST)
                                        - (1 - measurement.get(HIT_PERCENT) / 100)));
                    });
                })
                .toList();
    }

    @Override
    public void judge(Findings found) {
        List<String> arms = found.arms();
        String warm = arms.get(0);
        String tipped = arms.stream()
                .filter(arm -> found.of(arm, HIT_PERCENT).value() < 98.5)
                .findFirst()
                .orElse(arms.get(arms.size() - 1));
        found.answer(
                "At a hit ratio of %s%%, p99 is %s ms; at %s%% it is the database's %s ms, while p50 goes from %s to %s ms.",
                found.of(warm, HIT_PERCENT),
                found.of(warm, P99),
                found.of(tipped, HIT_PERCENT),
                found.of(tipped, P99),
                found.of(warm, P50),
                found.of(tipped, P50));
        found.table("working set", HIT_PERCENT, QUERIES_PER_REQUEST, THROUGHPUT, P50, P99, FAILED);
        found.claim(Claim.atMost(
                "In every row, queries a request = 1 - hit ratio; the largest gap",
                found.highest(GAP, arms).with(found.of(warm, GAP), (gap, ignored) -> Math.round(gap * 1e6) / 1e6),
                0.0001,
                ""));
        found.claim(Claim.atLeast("Once misses pass 1%, p99 is the database's 40 ms", found.of(tipped, P99), 40, " ms")
                .beside("42 ms at 5,000 keys"));
        found.claim(Claim.atLeast("That is a jump of at least 4x", found.ratio(P99, tipped, warm), 4, "x")
                .beside("9.5x")
                .dependingOnTheMachine());
        found.claim(Claim.atMost("while p50 does not rise (by over 1.5x)", found.ratio(P50, tipped, warm), 1.5, "x")
                .beside("1.0x")
                .dependingOnTheMachine());
        found.chart(new Chart(
                "Latency against the share of misses",
                Chart.Kind.POINTS,
                Chart.Axis.logarithmic("misses, % of requests"),
                Chart.Axis.logarithmic("ms"),
                List.of(againstMisses(found, P99), againstMisses(found, P50))));
    }

    private static Chart.Series againstMisses(Findings found, Table.Column latency) {
        Chart.Series series = Chart.Series.empty(latency.label());
        found.arms().stream()
                .sorted(Comparator.comparingDouble(
                        arm -> -found.of(arm, HIT_PERCENT).value()))
                .forEach(arm -> series.add(
                        100 - found.of(arm, HIT_PERCENT).value(),
                        found.of(arm, latency).value()));
        return series;
    }
}
