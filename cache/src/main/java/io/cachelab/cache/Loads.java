package io.cachelab.cache;

import io.cachelab.cache.loop.Loop;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Calls loaders, and gives what they return its TTL. */
final class Loads {
    private final Loop loop;
    private final Surroundings surroundings;
    private final Duration timeout;
    private final CacheStats stats;
    private final CacheMeters meters;

    Loads(Loop loop, Surroundings surroundings, Duration timeout, CacheStats stats, CacheMeters meters) {
        this.loop = loop;
        this.surroundings = surroundings;
        this.timeout = timeout;
        this.stats = stats;
        this.meters = meters;
    }

    <V> Future<Value<V>> load(Read<V> read) {
        read.outcome = Count.LOADS;
        if (read.inBackground) {
            stats.add(Count.REFRESHES);
        }
        long started = surroundings.nanos().getAsLong();
        return loop.await(read.caller, read.loader::load, timeout)
                .andThen(ignored ->
                        meters.loadTime.record(surroundings.nanos().getAsLong() - started, TimeUnit.NANOSECONDS))
                .map(item -> fresh(item, read.target.codec(), read.policy));
    }

    <V> Value<V> fresh(@Nullable V item, Codec<V> codec, Policy policy) {
        Duration ttl = item == null || codec.isAbsent(item) ? policy.absentTtl() : policy.ttl();
        long millis = ttl.toMillis() == 0
                ? 0
                : Jitter.millis(ttl, policy.jitter(), surroundings.random().getAsDouble());
        return new Value<>(item, codec, surroundings.clock().millis() + millis, millis);
    }
}
