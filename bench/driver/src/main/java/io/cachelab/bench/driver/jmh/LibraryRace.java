package io.cachelab.bench.driver.jmh;

import static io.cachelab.bench.driver.race.Names.NEAR;
import static io.cachelab.bench.driver.race.Names.REDISSON;
import static io.cachelab.bench.driver.race.Names.REDIS_CACHE;
import static io.cachelab.bench.driver.race.Scores.target;
import static java.util.Objects.requireNonNullElse;

import io.cachelab.bench.driver.race.Field;
import io.cachelab.bench.driver.race.Race;
import io.cachelab.bench.driver.race.Scores;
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
public final class LibraryRace implements Race {
    private static final List<String> KEYS = List.of("hot", "zipf");

    private record Entrant(String name, String tier, Class<?> benchmark, String method) {}

    private static final List<Entrant> ENTRANTS = List.of(
            new Entrant(NEAR, "near", CachelabHits.class, "near"),
            new Entrant(REDISSON, "near", RedissonHits.class, "near"),
            new Entrant(NEAR, "redis", CachelabHits.class, "redis"),
            new Entrant(REDIS_CACHE, "redis", RedisCacheHits.class, "redis"));

    @Override
    public String name() {
        return "in-process";
    }

    @Override
    public String question() {
        return "How many hits a second through the libraries: from memory, and from Redis with 64 in flight?";
    }

    @Override
    public Section run(Field field) {
        Scores scores = new Scores(List.of(NEAR, REDISSON, REDIS_CACHE));
        for (int round = 0; round < field.rounds(); round++) {
            for (String keys : KEYS) {
                for (Entrant entrant : field.order(ENTRANTS, round)) {
                    Progress.show(
                            "JMH, round %d, %s, %s: %s".formatted(round + 1, entrant.tier(), keys, entrant.name()));
                    scores.add(entrant.name(), entrant.tier() + "-" + keys, measure(field, entrant, keys));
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
                Map.of("inFlight", Integer.toString(Hits.IN_FLIGHT)),
                List.of(scores.table(
                        new Table.Column("near-hot", "Memory, hot"),
                        new Table.Column("near-zipf", "Memory, Zipf"),
                        new Table.Column("redis-hot", "Redis, hot"),
                        new Table.Column("redis-zipf", "Redis, Zipf"))),
                claims,
                List.of(),
                List.of());
    }

    private static double measure(Field field, Entrant entrant, String keys) {
        TimeValue iteration = TimeValue.milliseconds(field.seconds(1).toMillis());
        try {
            return new Runner(new OptionsBuilder()
                            .include(entrant.benchmark().getName() + "." + entrant.method())
                            .param("keys", keys)
                            .jvmArgs("@" + System.getenv("BENCH_JVM_OPTIONS"))
                            .forks(1)
                            .warmupIterations(entrant.tier().equals("near") ? 3 : 6)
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
            Field.stopIfInterrupted();
            throw new RunFailed(
                    "JMH failed on " + entrant.name() + ": "
                            + List.of(requireNonNullElse(e.getCause(), e).getSuppressed()),
                    e);
        }
    }
}
