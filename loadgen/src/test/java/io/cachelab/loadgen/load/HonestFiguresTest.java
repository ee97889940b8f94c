package io.cachelab.loadgen.load;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The ways in which load generators flatter a server. These tests mostly wait, so they run side by side. */
@Execution(ExecutionMode.CONCURRENT)
class HonestFiguresTest {
    private static final String BUSY = "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n";

    @Test
    void timeoutsStayInTheLatency() throws IOException {
        try (StubServer server = new StubServer(n -> StubServer.after(n % 10 == 0 ? 3000 : 0, StubServer.OK))) {
            LoadResult result =
                    Load.run(LoadPlan.of(server.url(), 20, ofSeconds(3)).withTimeout(ofSeconds(1), 0));

            assertThat((double) result.timeouts() / result.requests()).isBetween(0.08, 0.13);
            assertThat(result.errors()).isEqualTo(result.timeouts());
            assertThat(result.latencyMs().p99()).isGreaterThanOrEqualTo(1000);
        }
    }

    @Test
    void instantFailuresDoNotFlatterTheSuccesses() throws IOException {
        try (StubServer server = new StubServer(n -> n % 2 == 0 ? BUSY : StubServer.after(100, StubServer.OK))) {
            LoadResult result = Load.run(LoadPlan.of(server.url(), 10, ofSeconds(2)));

            assertThat((double) result.errors() / result.requests()).isBetween(0.49, 0.52);
            assertThat(result.latencyMs().min()).isGreaterThan(99);
            assertThat(result.failedLatencyMs().p50()).isLessThan(99);
            assertThat(result.throughputRps()).isEqualTo(result.statusCodes().get(200) / 2.0);
        }
    }

    @Test
    void nothingFromTheWarmupIsInAnyFigure() throws IOException {
        // Both slow replies are asked for in the warm-up, and arrive after it.
        try (StubServer server =
                new StubServer(n -> n < 2 ? StubServer.after(2000, BUSY) : StubServer.after(5, StubServer.OK))) {
            LoadResult result =
                    Load.run(LoadPlan.of(server.url(), 2, ofSeconds(3)).withWarmup(ofSeconds(1)));

            assertThat(result.statusCodes()).containsOnlyKeys(200);
            assertThat(result.latencyMs().max()).isLessThan(2000);
            assertThat(result.requests()).isEqualTo(server.requests.size() - 2);
            assertThat(result.timeline()).extracting(LoadResult.Row::second).containsExactly(1.0, 2.0, 3.0);
            assertThat(result.timeline().stream()
                            .mapToLong(LoadResult.Row::requests)
                            .sum())
                    .isEqualTo(result.requests());
        }
    }

    @Test
    void theRateIsForAllConnectionsTogether() throws IOException {
        try (StubServer server = new StubServer(n -> StubServer.OK)) {
            Load.run(LoadPlan.of(server.url(), 10, ofSeconds(10)).withRate(5));

            assertThat(server.requests).hasSizeBetween(48, 50);
        }
    }

    @Test
    void aFreezeShowsInTheLatencyOfEveryRequestThatItHeldUp() throws IOException {
        Object everything = new Object();
        try (StubServer server = new StubServer(n -> {
            synchronized (everything) {
                return StubServer.after(n == 300 ? 2000 : 0, StubServer.OK);
            }
        })) {
            LoadResult result =
                    Load.run(LoadPlan.of(server.url(), 10, ofSeconds(10)).withRate(100));

            assertThat(result.latencyMs().p99()).isGreaterThan(1800);
            assertThat(result.latencyAt(90)).isGreaterThan(800);
            assertThat(result.notes()).anyMatch(note -> note.startsWith("Missed the rate"));
        }
    }

    @Test
    void requestsThatNeverLeftAreCounted() throws IOException {
        try (StubServer server = new StubServer(n -> StubServer.after(100, StubServer.OK))) {
            LoadResult result =
                    Load.run(LoadPlan.of(server.url(), 1, ofSeconds(1)).withRate(100));

            assertThat(result.unsent()).isGreaterThan(80).isEqualTo(100 - result.requests());
        }
    }

    @Test
    void aRetriedRequestCountsOnceWithAllItsAttempts() throws IOException {
        try (StubServer server = new StubServer(
                n -> StubServer.after(20, n % 3 == 0 ? BUSY : n % 3 == 1 ? StubServer.HANG_UP : StubServer.OK))) {
            LoadResult result = Load.run(
                    LoadTest.just(5, LoadPlan.of(server.url(), 1, ofSeconds(60)).withTimeout(ofSeconds(10), 2)));

            assertThat(result.statusCodes()).isEqualTo(Map.of(200, 5L));
            assertThat(result.retries()).isEqualTo(10);
            assertThat(result.latencyMs().min()).isGreaterThan(59);
        }
    }

    @Test
    void aStoppedRunGivesWhatItMeasured() throws IOException {
        try (StubServer server = new StubServer(n -> StubServer.after(5, StubServer.OK));
                Load load = new Load(LoadPlan.of(server.url(), 2, ofSeconds(60)).withStep(ofMillis(500)))) {
            await().until(load::lastStep, Objects::nonNull);
            load.stop();
            LoadResult result = load.await(() -> {});

            assertThat(result.interrupted()).isTrue();
            assertThat(result.durationSec()).isBetween(0.5, 30.0);
            assertThat(result.throughputRps()).isCloseTo(result.requests() / result.durationSec(), within(0.1));
        }
    }
}
