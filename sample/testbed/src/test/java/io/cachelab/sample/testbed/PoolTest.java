package io.cachelab.sample.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.sample.testbed.rig.Gate;
import io.cachelab.sample.testbed.rig.Replica;
import io.cachelab.sample.testbed.rig.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who waits for whose load: everyone who holds no connection, and nobody who holds one. */
class PoolTest extends OnTwoReplicas {
    private static final int POOL_SIZE = 20;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "begin; query; pause %2$s; read %1$d; commit",
                "begin; jdbc %3$d Other; pause %2$s; read %1$d; rollback",
            })
    void transactionsThatFillThePoolDoNotWaitForALoadThatNeedsIt(String script) {
        long id = database.newBook();
        Gate slow = pair.gate();
        Gate poolIsFull = pair.gate();
        var load = a.start("read-late %d %s", id, slow);
        slow.awaitArrival();
        List<CompletableFuture<Run>> callers = Stream.generate(database::newBook).limit(25).toList().stream()
                .map(other -> a.start(script, id, poolIsFull, other))
                .toList();
        poolIsFull.awaitArrivals(POOL_SIZE);

        slow.open();
        poolIsFull.open();

        assertLoad(load.join().last(), "Old");
        assertThat(outcomes(callers, "read"))
                .hasSize(25)
                .extracting(Outcome::value)
                .containsOnly("Old");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "begin; query; read %d; commit",
                "begin; query; suspend; read %d; resume; commit",
                "begin; query; suspend; begin; read %d; commit; resume; commit",
                "borrow; read %d; give-back"
            })
    void aCallerThatHoldsAConnectionWaitsForNoLoadOnEitherReplica(String script) {
        for (Replica replica : pair.both()) {
            long id = database.newBook();
            Gate slow = pair.gate();
            var load = a.start("read %d %s", id, slow);
            slow.awaitArrival();

            assertLoad(replica.run(script, id).step("read"), "Old");

            slow.open();
            assertLoad(load.join().last(), "Old");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "begin; query; read %d; commit",
                "begin; query; suspend; read %d; resume; commit",
                "borrow; read %d; give-back"
            })
    void aCallerThatHoldsAConnectionFillsTheCacheAndGetsHits(String script) throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();

            assertLoad(a.run(script, id).step("read"), "Old");

            assertHit(b.run(script, id).step("read"), "Old");
            assertHit(a.run(script, id).step("read"), "Old");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read %1$d %2$s",
                "begin; read %1$d %2$s; commit",
                "query; read %1$d %2$s",
                "begin; query; commit; read %1$d %2$s"
            })
    void aHerdThatHoldsNoConnectionsMakesOneLoad(String script) throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();
            Gate slow = pair.gate();
            List<CompletableFuture<Run>> herd = new ArrayList<>(start(30, a, script, id, slow));
            herd.addAll(start(30, b, script, id, slow));
            pair.both().forEach(replica -> replica.awaitWaiting(30));
            slow.awaitArrival();

            slow.open();

            List<Outcome> reads = outcomes(herd, "read");
            assertThat(reads).hasSize(60).extracting(Outcome::value).containsOnly("Old");
            assertThat(reads).filteredOn(Outcome::ran).hasSize(1);
        });
    }

    @Test
    void aHerdMakesOneLoadAnExpiry() throws Throwable {
        Duration shortestTtl = Duration.ofMillis(900);
        pair.undisturbed(() -> {
            String read = "read-slowly " + database.newBook();
            String script = (read + "; linger 10; begin; " + read + "; commit; ").repeat(300) + read;
            List<CompletableFuture<Run>> herd = new ArrayList<>(start(12, a, script));
            herd.addAll(start(12, b, script));

            List<Outcome> reads = outcomes(herd, "read-slowly");

            assertThat(reads).extracting(Outcome::value).containsOnly("Old");
            List<Outcome> loads = reads.stream()
                    .filter(Outcome::ran)
                    .sorted(Comparator.comparingLong(Outcome::ended))
                    .toList();
            assertThat(loads).hasSizeGreaterThanOrEqualTo(3);
            for (int i = 1; i < loads.size(); i++) {
                assertThat(Duration.ofNanos(
                                loads.get(i).ended() - loads.get(i - 1).began()))
                        .as("from one load to the next")
                        .isGreaterThan(shortestTtl);
            }
        });
    }

    @Test
    void aCachedMethodThatCallsAnotherWithItsKeyGetsAnAnswerAtOnce() throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();

            Run run = a.run("read-twice %d", id);

            assertLoad(run.last(), "Old");
            assertThat(run.took()).as("less than a lease takes to lapse").isLessThan(Duration.ofSeconds(2));
            assertHit(b.read(id), "Old");
        });
    }
}
