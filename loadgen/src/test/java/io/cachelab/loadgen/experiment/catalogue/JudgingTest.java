package io.cachelab.loadgen.experiment.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cachelab.loadgen.experiment.runner.CommonColumns;
import io.cachelab.loadgen.experiment.runner.ExperimentRunner;
import io.cachelab.loadgen.experiment.runner.Pace;
import io.cachelab.loadgen.findings.Findings;
import io.cachelab.loadgen.findings.Measurement;
import io.cachelab.loadgen.lab.Lab;
import io.cachelab.loadgen.lab.LabRedis;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Figure;
import io.cachelab.testkit.Ports;
import io.cachelab.testkit.RedisServer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class JudgingTest {
    private static Claim.Verdict gainOfAtLeast26(double... cached) {
        Map<String, List<Measurement>> samples = new LinkedHashMap<>();
        samples.put(
                "uncached",
                DoubleStream.of(cached).mapToObj(ignored -> sample(700)).toList());
        samples.put(
                "cached", DoubleStream.of(cached).mapToObj(JudgingTest::sample).toList());
        Findings found = new Findings(samples);
        new HotCacheExperiment().judge(found);
        return found.section("", "").claims().get(1).verdict();
    }

    private static Measurement sample(double throughput) {
        return new Measurement()
                .with(CommonColumns.THROUGHPUT, throughput)
                .with(CommonColumns.P99, 1)
                .with(CommonColumns.FAILED, 0);
    }

    @Test
    void aVerdictComesFromEveryRepeat() {
        assertThat(gainOfAtLeast26(20_000, 25_000, 30_000)).isEqualTo(Claim.Verdict.HOLDS);
        assertThat(gainOfAtLeast26(17_000, 25_000, 30_000)).isEqualTo(Claim.Verdict.WITHIN_NOISE);
        assertThat(gainOfAtLeast26(700, 800, 900)).isEqualTo(Claim.Verdict.DOES_NOT_HOLD);
    }

    @Test
    void oneStaleReadInOneRepeatFailsTheRun() {
        assertThat(Claim.never("No stale read", Figure.of(0, 1, 0)).failsTheRun())
                .isTrue();
        assertThat(Claim.never("No stale read", Figure.of(0, 0, 0)).failsTheRun())
                .isFalse();
    }

    @Test
    void onlyAClaimThatMustHoldAnywhereFailsTheRun() {
        Claim broken = Claim.atMost("No request fails", Figure.of(1, 3), 0, "");

        assertThat(broken.measured()).isEqualTo("2 (1-3)");
        assertThat(broken.failsTheRun()).isTrue();
        assertThat(broken.dependingOnTheMachine().failsTheRun()).isFalse();
    }

    @Test
    void aRedisThatTheLabDidNotStartIsLeftAlone() {
        try (RedisServer server = RedisServer.start();
                Jedis redis = server.client()) {
            redis.set("precious", "data");
            Lab lab = new Lab("http://127.0.0.1:" + Ports.free(), List.of(), new LabRedis(server.url()));

            assertThatThrownBy(() -> new ExperimentRunner(lab, Pace.QUICK, 1, System::nanoTime)
                            .run(ExperimentCatalogue.all(), section -> {}))
                    .hasMessageContaining("not started by the lab");
            assertThatThrownBy(lab.redis()::flush).hasMessageContaining("not started by the lab");
            assertThat(redis.get("precious")).isEqualTo("data");
        }
    }
}
