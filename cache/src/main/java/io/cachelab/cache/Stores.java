package io.cachelab.cache;

import io.cachelab.cache.entry.Entry;
import io.cachelab.cache.entry.Generation;
import io.cachelab.cache.entry.Lease;
import io.cachelab.cache.entry.Tags;
import io.cachelab.cache.entry.Tokens;
import io.cachelab.cache.redis.Problems;
import io.cachelab.cache.redis.Shards;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.BiFunction;

/** Writes values to Redis, each with a TTL. A store that fails is counted and fails no read. */
final class Stores {
    static final int MAX_VALUE_BYTES = 16 << 20;

    private final Shards shards;
    private final Tags tags;
    private final Lease lease;
    private final Tokens tokens;
    private final InstantSource clock;
    private final Duration loadTimeout;
    private final Problems problems;
    private final CacheStats stats;

    Stores(
            Shards shards,
            Tags tags,
            Lease lease,
            Tokens tokens,
            InstantSource clock,
            Duration loadTimeout,
            Problems problems,
            CacheStats stats) {
        this.shards = shards;
        this.tags = tags;
        this.lease = lease;
        this.tokens = tokens;
        this.clock = clock;
        this.loadTimeout = loadTimeout;
        this.problems = problems;
        this.stats = stats;
    }

    /** Call before loading: a generation read afterwards would cover up an invalidation during the load. */
    Future<Generation> generation(Read.Target<?> target, Policy policy) {
        long longestTtl =
                2 * Math.max(policy.ttl().toMillis(), policy.absentTtl().toMillis());
        Duration tagLife = loadTimeout.plusMillis(longestTtl + policy.afterlifeMillis());
        return shards.on(
                target.key(),
                link -> tags.ensure(target.tagKeys(), tagLife).map(current -> new Generation(link.epoch(), current)));
    }

    /** Stores whatever has happened to the key in the meantime: the naive way. */
    <V> Future<Value<V>> unconditionally(String key, Value<V> value, Policy policy, Generation generation) {
        return write(
                        key,
                        value,
                        policy,
                        generation,
                        (entry, life) ->
                                shards.on(key, link -> link.send(Request.cmd(Command.SET, key, entry, "PX", life))))
                .map(value);
    }

    /** Stores only if the lease still stands, and gives the lease up either way. */
    <V> Future<Value<V>> underLease(String key, Value<V> value, Policy policy, Lease.Claim claim) {
        return write(
                        key,
                        value,
                        policy,
                        claim.generation(),
                        (entry, life) -> lease.store(key, claim.token(), entry, life))
                .compose(sent -> sent
                        ? Future.succeededFuture()
                        : lease.release(key, claim.token()).otherwiseEmpty())
                .map(value);
    }

    private <V> Future<Boolean> write(
            String key,
            Value<V> value,
            Policy policy,
            Generation generation,
            BiFunction<byte[], Long, Future<Response>> send) {
        long life = value.freshUntil() - clock.millis() + policy.afterlifeMillis();
        if (value.ttlMillis() == 0 || life <= 0) {
            return Future.succeededFuture(false);
        }
        return encode(key, value, generation)
                .compose(entry -> send.apply(entry, life))
                .map(true)
                .otherwise(cause -> {
                    stats.add(Count.REDIS_ERRORS);
                    return false;
                });
    }

    private <V> Future<byte[]> encode(String key, Value<V> value, Generation generation) {
        try {
            V item = value.item();
            Buffer payload = item == null ? null : Buffer.buffer(value.codec().encode(item));
            if (payload != null && payload.length() > MAX_VALUE_BYTES) {
                throw new IOException("its " + payload.length() + " bytes are more than " + MAX_VALUE_BYTES);
            }
            Entry entry = new Entry(generation, value.freshUntil(), value.ttlMillis(), payload);
            return Future.succeededFuture(entry.encode(key, tokens.nextNumber()));
        } catch (IOException | RuntimeException e) {
            problems.refused("A value was served but could not be cached: " + e.getMessage());
            return Future.failedFuture(e);
        }
    }
}
