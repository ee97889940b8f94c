package io.cachelab.app.http;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.runtime.ShutdownEvent;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Counts and times the lab's and the shop's requests, and lets those under way finish at shutdown. */
@Singleton
public final class Traffic {
    /** From a near hit to the back of a herd. */
    public static final List<Duration> BUCKETS = LongStream.of(
                    100,
                    250,
                    500,
                    1000,
                    2500,
                    5000,
                    10_000,
                    25_000,
                    50_000,
                    100_000,
                    250_000,
                    500_000,
                    1_000_000,
                    2_500_000,
                    10_000_000,
                    30_000_000)
            .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
            .toList();

    /** Before any endpoint's own handler. */
    public static final int FIRST = -10_000;

    private static final Duration DRAIN = Duration.ofSeconds(10);

    private final MeterRegistry meters;
    private final LongAdder requests = new LongAdder();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private volatile boolean stopping;

    Traffic(MeterRegistry meters) {
        this.meters = meters;
    }

    /** The meters of one route. Its name is a label, so it must not come from a request. */
    public final class Route {
        private final List<Timer> byStatusClass;

        private Route(String name) {
            byStatusClass = Stream.of("2xx", "4xx", "5xx")
                    .map(status -> Timer.builder("lab.request")
                            .description("Time from a request's arrival to its answer")
                            .tags("route", name, "status", status)
                            .serviceLevelObjectives(BUCKETS.toArray(Duration[]::new))
                            .register(meters))
                    .toList();
        }

        /** Returns when the request began. Pass that to {@link #end}, exactly once. */
        public long begin() {
            requests.increment();
            inFlight.incrementAndGet();
            return meters.config().clock().monotonicTime();
        }

        public void end(long began, int status) {
            byStatusClass
                    .get(Math.max(0, status / 100 - 3))
                    .record(meters.config().clock().monotonicTime() - began, TimeUnit.NANOSECONDS);
            if (inFlight.decrementAndGet() == 0 && stopping) {
                drained.complete(null);
            }
        }
    }

    public Route route(String name) {
        return new Route(name);
    }

    /**
     * Turns the request away if the replica is stopping. A read is hung up on, which makes nginx try another replica;
     * a 503 would reach the client. A write is told that nothing was done.
     */
    public boolean turnsAway(HttpServerRequest request) {
        if (!stopping) {
            return false;
        }
        if (request.method().equals(HttpMethod.GET)) {
            request.connection().close();
        } else {
            Problem.unavailable("This replica is stopping, and did nothing").sendTo(request.response());
        }
        return true;
    }

    void drain(@Observes @Priority(0) ShutdownEvent shutdown) {
        stopping = true;
        if (inFlight.get() > 0) {
            drained.completeOnTimeout(null, DRAIN.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    public long requests() {
        return requests.sum();
    }

    public int inFlight() {
        return inFlight.get();
    }
}
