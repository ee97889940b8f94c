package io.cachelab.cache.internal.meters;

import io.cachelab.cache.CacheStats;
import io.cachelab.cache.Count;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Each count is kept once. Micrometer reads them at each scrape, so a hit pays nothing more. */
public final class CacheMeters implements CacheStats {
    private static final Duration[] BUCKETS = LongStream.of(
                    1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final LongAdder[] counts = new LongAdder[Count.values().length];
    private final Timer loadTime;
    private final Timer invalidationTime;
    private final MeterRegistry registry;

    public CacheMeters(MeterRegistry registry) {
        Arrays.setAll(counts, ignored -> new LongAdder());
        this.registry = registry;
        this.loadTime = timer("cachelab.load", "Time that loaders took");
        this.invalidationTime = timer("cachelab.invalidation", "Time from an invalidation to its confirmation");
        reads(Count.NEAR_HITS, "near", "near_hit");
        reads(Count.REDIS_HITS, "redis", "redis_hit");
        reads(Count.STALE_HITS, "redis", "stale_hit");
        reads(Count.LOADS, "database", "load");
        reads(Count.JOINS, "database", "join");
        reads(Count.LEASE_WAITS, "database", "lease_wait");
        counter(Count.REFRESHES, "cachelab.refreshes", "Loads in the background");
        counter(Count.REFRESH_ERRORS, "cachelab.refresh.errors", "Loads in the background that failed");
        counter(Count.REDIS_ERRORS, "cachelab.redis.errors", "Operations for which Redis could not be used");
        counter(Count.NEAR_EVICTIONS, "cachelab.near.evictions", "Near copies pushed out for want of room");
    }

    @Override
    public long get(Count count) {
        return adder(count).sum();
    }

    public void add(Count count) {
        adder(count).increment();
    }

    @SuppressWarnings("EnumOrdinal") // Only an index into our own array, on the path of every hit.
    private LongAdder adder(Count count) {
        return counts[count.ordinal()];
    }

    public void loaded(long nanos) {
        loadTime.record(nanos, TimeUnit.NANOSECONDS);
    }

    public void invalidated(long nanos) {
        invalidationTime.record(nanos, TimeUnit.NANOSECONDS);
    }

    public void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }

    private Timer timer(String name, String description) {
        return Timer.builder(name)
                .description(description)
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }

    private void reads(Count count, String tier, String outcome) {
        counter(count, "cachelab.reads", "Reads, by where and how they ended", "tier", tier, "outcome", outcome);
    }

    private void counter(Count count, String name, String description, String... tags) {
        FunctionCounter.builder(name, adder(count), LongAdder::doubleValue)
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
