package io.cachelab.sample.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.sample.testbed.rig.Gate;
import io.cachelab.sample.testbed.rig.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A result that no cache can keep is returned as it is, and named. */
class UnstorableTest extends OnTwoReplicas {
    /** For each cache, the field at fault, or the class where the result itself is. */
    private static final Map<String, String> FAULTS = Map.ofEntries(
            Map.entry("response", "Response"),
            Map.entry("lazy-collection", "editions"),
            Map.entry("lazy-reference", "author"),
            Map.entry("lazy-in-list", "book"),
            Map.entry("lazy-in-map", "editions"),
            Map.entry("lazy-in-optional", "editions"),
            Map.entry("input-stream", "content"),
            Map.entry("reader", "pages"),
            Map.entry("stream", "matches"),
            Map.entry("lambda", "wording"),
            Map.entry("thread", "worker"));

    @Test
    void elevenCachesAreEachNamedWithTheFieldAtFaultAndStayNamed() throws Throwable {
        pair.undisturbed(() -> {
            long errors = pair.redisErrors();
            long id = database.newBook();
            for (int round = 0; round < 3; round++) {
                FAULTS.keySet()
                        .forEach(cache -> assertLoad(a.run("%s %d", cache, id).last(), "true"));
            }
            a.read(id);

            assertThat(pair.redisErrors()).as("Redis errors").isEqualTo(errors);
            assertThat(a.health().at("/data/redis").asText()).isEqualTo("ok");
        });

        // Longer than the 10 s for which health remembers a command that Redis refused.
        await().during(Duration.ofSeconds(11))
                .atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> {
                    JsonNode health = a.health();
                    assertThat(health.get("status").asText()).isEqualTo("UP");
                    FAULTS.forEach((cache, fault) -> assertThat(
                                    health.at("/data/cache." + cache).asText())
                            .as(cache)
                            .contains(fault));
                });
        FAULTS.forEach((cache, fault) -> assertThat(a.log()
                        .lines()
                        .filter(line -> line.matches(".*[ '\"]" + cache + "[ '\":].*") && line.contains(fault)))
                .as("the log's lines about %s", cache)
                .hasSize(1));
    }

    @Test
    void aCacheIsNamedUntilTheKeyAtFaultHasBeenStored() throws Throwable {
        String field = "/data/cache.fetched-or-not";
        long id = database.newBook();
        pair.undisturbed(() -> {
            a.run("fetched-or-not %d lazy", id);
            a.run("fetched-or-not %d fetched", database.newBook());
            assertThat(a.health().at(field).asText()).contains("editions");

            a.run("fetched-or-not %d fetched", id);
            assertThat(a.health().at(field).isMissingNode()).isTrue();
        });
    }

    @Test
    void callersThatJoinItsLoadEachGetTheirOwn() {
        long id = database.newBook();
        Gate loading = pair.gate();
        List<CompletableFuture<Run>> callers = new ArrayList<>(start(8, a, "thread %d %s", id, loading));
        callers.addAll(start(8, b, "thread %d %s", id, loading));
        pair.both().forEach(replica -> replica.awaitWaiting(8));

        loading.open();

        assertThat(outcomes(callers, "thread")).hasSize(16).allSatisfy(call -> assertLoad(call, "true"));
    }
}
