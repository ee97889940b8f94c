package io.cachelab.loadgen.experiment.catalogue;

import static io.cachelab.loadgen.experiment.runner.CommonColumns.FAILED;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.MAX;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.P50;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.P99;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.QUERIES;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.QUEUE;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.THROUGHPUT;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.WAIT;

import io.cachelab.loadgen.experiment.runner.Arm;
import io.cachelab.loadgen.experiment.runner.CommonColumns;
import io.cachelab.loadgen.experiment.runner.Experiment;
import io.cachelab.loadgen.experiment.runner.LabRig;
import io.cachelab.loadgen.experiment.runner.Pace;
import io.cachelab.loadgen.findings.Curve;
import io.cachelab.loadgen.findings.Findings;
import io.cachelab.loadgen.findings.Measurement;
import io.cachelab.loadgen.lab.Http;
import io.cachelab.loadgen.load.LoadPlan;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Table;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One key with a TTL of a second, and a defence a step. */
final class HerdExperiment implements Experiment {
    private static final String WIDE_NONE = "pool 10, none";
    private static final String WIDE_SINGLE = "pool 10, single";
    private static final String NONE = "none";
    private static final String SINGLE = "single";
    private static final String CLUSTER = "cluster";
    private static final String STALE = "stale";
    private static final String AHEAD = "ahead";
    private static final Table.Column UNCHANGED = new Table.Column("longestUnchangedSec", "same value s");
    private static final Duration WARMUP = Duration.ofSeconds(3);

    @Override
    public String name() {
        return "herd";
    }

    @Override
    public String question() {
        return "What happens when a hot key expires, and what cures it?";
    }

    @Override
    public List<Arm> arms(Pace pace) {
        Duration lesson = Duration.ofSeconds(15);
        Duration side = pace.seconds(15, 4);
        return List.of(
                arm(WIDE_NONE, 10, "none", side),
                arm(WIDE_SINGLE, 10, "single", side),
                arm(NONE, 2, "none", lesson),
                arm(SINGLE, 2, "single", lesson),
                arm(CLUSTER, 2, "cluster", lesson),
                nobodyWaits(STALE, "stale=5", side),
                nobodyWaits(AHEAD, "ahead=0.5", side));
    }

    private static LoadPlan herd(LabRig rig, String flight, Duration time) {
        return rig.load("/cached?key=hot&ttl=1&flight=" + flight, 100, time).withWarmup(WARMUP);
    }

    private static Arm arm(String name, int pool, String flight, Duration time) {
        return new Arm(
                name, WARMUP.plus(time), rig -> rig.database(pool, 40).watch(herd(rig, flight, time), second -> {}));
    }

    /** The database takes 300 ms here, so that a request which waited for it could not hide in the noise. */
    private static Arm nobodyWaits(String name, String defence, Duration time) {
        return new Arm(name, WARMUP.plus(time), rig -> {
            LoadPlan plan = herd(rig.database(2, 300), "cluster&" + defence, time);
            Map<String, DoubleSummaryStatistics> seen = new HashMap<>();
            Measurement measurement = rig.watch(plan, second -> {
                String value =
                        Http.get(plan.server().endpoint().url()).path("value").asText();
                if (second > 1) {
                    seen.computeIfAbsent(value, ignored -> new DoubleSummaryStatistics())
                            .accept(second);
                }
            });
            return measurement.with(
                    UNCHANGED,
                    seen.values().stream()
                            .mapToDouble(times -> times.getMax() - times.getMin())
                            .max()
                            .orElse(0));
        });
    }

    @Override
    public void judge(Findings found) {
        found.answer(
                "With no defence, 18 s of expiries cost %s queries. Single-flight makes it %s and the cluster's lease %s.",
                found.of(NONE, QUERIES), found.of(SINGLE, QUERIES), found.of(CLUSTER, QUERIES));
        found.table("flight", QUERIES, QUEUE, WAIT, THROUGHPUT, P50, P99, MAX, UNCHANGED, FAILED);
        found.note(
                "The pool is 2 unless named. stale and ahead add to cluster, on a database of 300 ms instead of 40.");
        found.claim(Claim.never("No request fails", found.highest(FAILED, found.arms())));
        found.claim(Claim.atLeast("With no defence there are at least 800 queries", found.of(NONE, QUERIES), 800, "")
                .beside("1,100")
                .dependingOnTheMachine());
        found.claim(Claim.atMost(
                        "Single-flight makes at most 19 a replica",
                        found.of(SINGLE, QUERIES).over(found.of(SINGLE, CommonColumns.REPLICAS)),
                        19,
                        "")
                .beside("18"));
        found.claim(Claim.atMost("Single-flight leaves no queue", found.of(SINGLE, QUEUE), 0, "")
                .beside("33 falls to 0"));
        found.claim(Claim.atLeast("The slowest request is at least 5x faster", found.ratio(MAX, NONE, SINGLE), 5, "x")
                .beside("11x")
                .dependingOnTheMachine());
        surprises(found);
        found.claim(Claim.between("The lease makes 16 to 19 queries in all", found.of(CLUSTER, QUERIES), 16, 19, "")
                .beside("a floor of 18"));
        found.claim(Claim.atMost(
                        "With stale or ahead, the slowest request is under 150 ms",
                        found.highest(MAX, List.of(STALE, AHEAD)),
                        150,
                        " ms")
                .dependingOnTheMachine());
        found.claim(Claim.atMost(
                        "and the value still changes every 1.5 s",
                        found.highest(UNCHANGED, List.of(STALE, AHEAD)),
                        1.5,
                        " s")
                .dependingOnTheMachine());
        found.chart(Curve.QUERIES, List.of(NONE, SINGLE, CLUSTER));
        found.chart(Curve.QUEUE, List.of(NONE, SINGLE, CLUSTER));
        found.chart(Curve.LATENCY, List.of(NONE, SINGLE, CLUSTER, STALE, AHEAD));
    }

    private static void surprises(Findings found) {
        found.claim(Claim.between(
                        "At pool 10 the queries fall about 30x",
                        found.ratio(QUERIES, WIDE_NONE, WIDE_SINGLE),
                        20,
                        45,
                        "x")
                .beside("30x")
                .dependingOnTheMachine());
        for (Table.Column latency : List.of(P50, P99)) {
            String name = latency.id().replace("Ms", "");
            found.claim(Claim.between(
                            "yet " + name + " does not move (within 1.5x)",
                            found.ratio(latency, WIDE_NONE, WIDE_SINGLE),
                            1 / 1.5,
                            1.5,
                            "x")
                    .beside("the same")
                    .dependingOnTheMachine());
            found.claim(Claim.atMost(
                            "Nor does single-flight improve " + name + " at pool 2 (by over 1.5x)",
                            found.ratio(latency, NONE, SINGLE),
                            1.5,
                            "x")
                    .beside("0.9x")
                    .dependingOnTheMachine());
        }
    }
}
