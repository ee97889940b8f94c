package io.cachelab.bench.driver.jmh;

import static io.cachelab.bench.driver.workload.ContenderNames.NEAR;
import static io.cachelab.bench.driver.workload.ContenderNames.REDISSON;
import static io.cachelab.bench.driver.workload.ContenderNames.REDIS_CACHE;
import static io.cachelab.bench.driver.workload.Scores.target;
import static java.util.Objects.requireNonNullElse;

import io.cachelab.bench.driver.workload.BenchRun;
import io.cachelab.bench.driver.workload.Scores;
import io.cachelab.bench.driver.workload.Workload;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.cli.RunFailed;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Section;
import io.cachelab.loadgen.results.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The libraries without HTTP. Each measurement has a JVM of its own, with a replica's flags. */
public final class InProcessWorkload implements Workload {
    private static final List<String> KEYS = List.of("hot", "zipf");

    private record LibraryContender(String name, String tier, Class<?> benchmark, String method) {}

    private static final List<LibraryContender> CONTENDERS = List.of(
            new LibraryContender(NEAR, "near", CachelabBenchmark.class, "near"),
            new LibraryContender(REDISSON, "near", RedissonBenchmark.class, "near"),
            new LibraryContender(NEAR, "redis", CachelabBenchmark.class, "redis"),
            new LibraryContender(REDIS_CACHE, "redis", RedisCacheBenchmark.class, "redis"));

    @Override
    public String name() {
        return "in-process";
    }

    @Override
    public String question() {
        return "How many hits a second through the libraries: from memory, and from Redis with 64 in flight?";
    }

    @Override
    public Section run(BenchRun bench) {
        Scores scores = new Scores(List.of(NEAR, REDISSON, REDIS_CACHE));
        for (int round = 0; round < bench.rounds(); round++) {
            for (String keys : KEYS) {
                for (LibraryContender contender : bench.order(CONTENDERS, round)) {
                    Progress.show(
                            "JMH, round %d, %s, %s: %s".formatted(round + 1, contender.tier(), keys, contender.name()));
                    scores.add(contender.name(), contender.tier() + "-" + keys, measure(bench, contender, keys));
                }
            }
        }
        List<Claim> claims = new ArrayList<>();
        for (String keys : KEYS) {
            claims.add(
                    target("From memory, " + keys + ", 2x Redisson", scores.ratio("near-" + keys, NEAR, REDISSON), 2));
            claims.add(target(
                    "From Redis, " + keys + ", 2x quarkus-redis-cache",
                    scores.ratio("redis-" + keys, NEAR, REDIS_CACHE),
                    2));
        }
        return new Section(
                name(),
                question(),
                "On a hot key, cachelab has %s the rate of Redisson, and from Redis %s that of quarkus-redis-cache."
                        .formatted(
                                scores.ratio("near-hot", NEAR, REDISSON).text("x"),
                                scores.ratio("redis-hot", NEAR, REDIS_CACHE).text("x")),
                Map.of("inFlight", Integer.toString(HitBenchmark.IN_FLIGHT)),
                List.of(scores.table(
                        new Table.Column("near-hot", "Memory, hot"),
                        new Table.Column("near-zipf", "Memory, Zipf"),
                        new Table.Column("redis-hot", "Redis, hot"),
                        new Table.Column("redis-zipf", "Redis, Zipf"))),
                claims,
                List.of(),
                List.of());
    }

    private static double measure(BenchRun bench, LibraryContender contender, String keys) {
        TimeValue iteration = TimeValue.milliseconds(bench.seconds(1).toMillis());
        try {
            return new Runner(new OptionsBuilder()
                            .include(contender.benchmark().getName() + "." + contender.method())
                            .param("keys", keys)
                            .jvmArgs("@" + System.getenv("BENCH_JVM_OPTIONS"))
                            .forks(1)
                            .warmupIterations(contender.tier().equals("near") ? 3 : 6)
                            .warmupTime(iteration)
                            .measurementIterations(2)
                            .measurementTime(iteration)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle()
                    .getPrimaryResult()
                    .getScore();
        } catch (RunnerException e) {
            BenchRun.stopIfInterrupted();
            throw new RunFailed(
                    "JMH failed on " + contender.name() + ": "
                            + List.of(requireNonNullElse(e.getCause(), e).getSuppressed()),
                    e);
        }
    }
}
