package io.cachelab.sample.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.sample.testbed.rig.Build;
import io.cachelab.sample.testbed.rig.Database;
import io.cachelab.sample.testbed.rig.Pair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/**
 * Times the bookshop's {@code PUT /books/prices} on both backends, in turns. It is a benchmark, which only the profile
 * {@code sample-bench} runs.
 */
class BatchBench {
    private static final int UPDATES = 50;
    private static final int WARM_UP_ROUNDS = 100;
    private static final int ROUNDS = 21;
    private static final Duration ROUND_TRIP = Duration.ofMillis(20);

    private record Contender(String name, Pair pair, List<Long> books, List<Double> millis) {
        Contender(String name, Pair pair, Database database) {
            this(name, pair, Stream.generate(database::newBook).limit(UPDATES).toList(), new ArrayList<>());
        }
    }

    @Test
    void fiftyUpdatesInOneTransaction() throws Exception {
        try (Database database = new Database();
                Pair ours = new Pair(Build.of(".."), database, Map.of());
                Pair theirs = new Pair(Build.of("../redis-cache"), database, Map.of())) {
            // Long ids, by which an entry can be found whatever the backend makes of its key.
            database.run("alter table book alter id restart with 7000000");
            List<Contender> contenders = List.of(
                    new Contender("quarkus-cachelab", ours, database),
                    new Contender("quarkus-redis-cache", theirs, database));
            for (int round = 0; round < WARM_UP_ROUNDS; round++) {
                for (Contender contender : contenders) {
                    reprice(contender, round);
                }
            }
            contenders.forEach(contender -> contender.pair().wire.delayReplies(ROUND_TRIP));
            for (int round = 0; round < ROUNDS; round++) {
                for (Contender contender : contenders) {
                    contender.millis().add(timeWithAnEntryCached(contender, round));
                }
            }
            report(contenders);
        }
    }

    /** The entry shows that the time is that of an invalidation that worked. */
    private static double timeWithAnEntryCached(Contender contender, int round) {
        long book = contender.books().get(round);
        contender.pair().b.get("/books/" + book);
        try (Jedis redis = contender.pair().redis.client()) {
            assertThat(redis.keys("*" + book + "*"))
                    .as("%s's entry before", contender.name())
                    .hasSize(1);
            double millis = reprice(contender, round);
            assertThat(redis.keys("*" + book + "*"))
                    .as("%s's entry after", contender.name())
                    .isEmpty();
            return millis;
        }
    }

    private static double reprice(Contender contender, int price) {
        String prices = contender.books().stream()
                .map(id -> "\"" + id + "\": " + price)
                .collect(Collectors.joining(", ", "{", "}"));
        long began = System.nanoTime();
        contender.pair().a.send("PUT", "/books/prices", prices);
        return (System.nanoTime() - began) / 1e6;
    }

    private static void report(List<Contender> contenders) {
        System.out.printf(
                "%d updates in one transaction, two replicas, %d ms to Redis and back, %d rounds%n",
                UPDATES, ROUND_TRIP.toMillis(), ROUNDS);
        System.out.printf("%-20s %10s %10s %10s%n", "ms", "median", "fastest", "slowest");
        for (Contender contender : contenders) {
            List<Double> millis = contender.millis();
            Collections.sort(millis);
            System.out.printf(
                    "%-20s %10.0f %10.0f %10.0f%n",
                    contender.name(), millis.get(ROUNDS / 2), millis.get(0), millis.get(ROUNDS - 1));
        }
    }
}
