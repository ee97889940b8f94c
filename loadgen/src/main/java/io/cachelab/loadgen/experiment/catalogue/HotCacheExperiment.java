package io.cachelab.loadgen.experiment.catalogue;

import static io.cachelab.loadgen.experiment.runner.CommonColumns.FAILED;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.HIT_PERCENT;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.MAX;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.MEAN;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.P50;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.P99;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.QUERIES;
import static io.cachelab.loadgen.experiment.runner.CommonColumns.THROUGHPUT;

import io.cachelab.loadgen.experiment.runner.Arm;
import io.cachelab.loadgen.experiment.runner.Experiment;
import io.cachelab.loadgen.experiment.runner.Pace;
import io.cachelab.loadgen.findings.Curve;
import io.cachelab.loadgen.findings.Findings;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Figure;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** One key, with and without the cache. */
final class HotCacheExperiment implements Experiment {
    private static final String UNCACHED = "uncached";
    private static final String CACHED = "cached";

    @Override
    public String name() {
        return "hot-cache";
    }

    @Override
    public String question() {
        return "What does a cache buy on one hot key?";
    }

    @Override
    public List<Arm> arms(Pace pace) {
        Duration warmup = pace.seconds(3, 2);
        Duration time = pace.seconds(10, 5);
        return Stream.of(UNCACHED, CACHED)
                .map(path -> new Arm(
                        path,
                        warmup.plus(time),
                        rig -> rig.measure(
                                rig.load("/" + path + "?key=hot", 32, time).withWarmup(warmup))))
                .toList();
    }

    @Override
    public void judge(Findings found) {
        Figure gain = found.ratio(THROUGHPUT, CACHED, UNCACHED);
        Figure p99 = found.ratio(P99, UNCACHED, CACHED);
        found.answer("It serves %sx the requests, and p99 is %sx lower.", gain, p99);
        found.table("arm", THROUGHPUT, MEAN, P50, P99, MAX, HIT_PERCENT, QUERIES, FAILED);
        found.claim(Claim.never("No request fails", found.highest(FAILED, found.arms())));
        found.claim(Claim.atLeast("Throughput is at least 26.5x", gain, 26.5, "x")
                .beside("26.5x")
                .dependingOnTheMachine());
        found.claim(Claim.atLeast("p99 is at least 10x lower", p99, 10, "x")
                .beside("20x")
                .dependingOnTheMachine());
        found.claim(Claim.between(
                        "Uncached, three pools of 10 at 40 ms allow 650 to 750 a second",
                        found.of(UNCACHED, THROUGHPUT),
                        650,
                        750,
                        "/s")
                .dependingOnTheMachine());
        found.bars("Throughput", THROUGHPUT);
        found.chart(Curve.LATENCY, found.arms());
    }
}
