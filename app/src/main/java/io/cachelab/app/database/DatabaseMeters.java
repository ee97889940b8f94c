package io.cachelab.app.database;

import io.cachelab.app.http.Admission;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What the database counts. These same meters feed /stats and Prometheus. */
@Singleton
public final class DatabaseMeters {
    private final Timer waits;
    private final Counter rejected;
    private final AtomicInteger deepestQueue = new AtomicInteger();
    private final DistributionSummary depths;

    DatabaseMeters(MeterRegistry meters) {
        waits = Admission.histogram("lab.db.wait", "Time that queries waited for a connection")
                .register(meters);
        rejected = Counter.builder("lab.db.rejected")
                .description("Queries refused by a full queue")
                .register(meters);
        FunctionCounter.builder("lab.db.queries", waits, timer -> (double) timer.count())
                .description("Queries that got a connection")
                .register(meters);
        // A herd comes and goes between two scrapes, so the gauge alone would miss it; this one's maximum does not.
        depths = DistributionSummary.builder("lab.db.queue.seen")
                .description("Depth of the queue as each query arrived")
                .distributionStatisticExpiry(Duration.ofSeconds(2))
                .distributionStatisticBufferLength(2)
                .register(meters);
    }

    void arrived(int queueDepth) {
        depths.record(queueDepth);
        deepestQueue.accumulateAndGet(queueDepth, Math::max);
    }

    void admitted(long waitedNanos) {
        waits.record(waitedNanos, TimeUnit.NANOSECONDS);
    }

    void refused() {
        rejected.increment();
    }

    public long queries() {
        return waits.count();
    }

    public double totalWaitMillis() {
        return waits.totalTime(TimeUnit.MILLISECONDS);
    }

    public long rejected() {
        return (long) rejected.count();
    }

    public int deepestQueue() {
        return deepestQueue.get();
    }

    public void forgetDeepestQueue() {
        deepestQueue.set(0);
    }
}
