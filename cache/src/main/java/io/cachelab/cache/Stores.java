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
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes values to Redis, each with a TTL. A store that fails is counted and fails no read. */
final class Stores {
    static final int MAX_VALUE_BYTES = 16 << 20;
    private static final int MAX_RELEASES = 3;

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
                        encode(value, generation),
                        policy,
                        (entry, life) ->
                                shards.on(key, link -> link.send(Request.cmd(Command.SET, key, entry, "PX", life))))
                .map(value);
    }

    /** Stores only if the lease still stands, and gives the lease up either way. */
    <V> Future<Value<V>> underLease(Read<V> read, Value<V> value, Lease.Claim claim, Lookups.Found<V> found) {
        String key = read.key();
        Entry entry = encode(value, claim.generation());
        if (entry != null && found.foreign() != null && claim.overEntry()) {
            entry = beside(found.foreign(), entry);
        }
        return write(key, entry, read.policy, (bytes, life) -> lease.store(key, claim.token(), bytes, life))
                .compose(sent -> sent
                        ? Future.succeededFuture()
                        : lease.release(key, claim.token()).otherwiseEmpty())
                .map(value);
    }

    /** In a rolling deployment, releases that replaced each other's values would never get a hit. So both are kept. */
    private Entry beside(Entry foreign, Entry ours) {
        List<Buffer> both = Stream.concat(ours.payloads().stream(), foreign.payloads().stream())
                .limit(MAX_RELEASES)
                .toList();
        if (ours.payloads().isEmpty()
                || !foreign.generation().equals(ours.generation())
                || foreign.freshUntil() <= clock.millis()
                || both.stream().mapToInt(Buffer::length).sum() > MAX_VALUE_BYTES) {
            return ours;
        }
        return new Entry(ours.generation(), Math.min(foreign.freshUntil(), ours.freshUntil()), ours.ttlMillis(), both);
    }

    private Future<Boolean> write(
            String key, @Nullable Entry entry, Policy policy, BiFunction<byte[], Long, Future<Response>> send) {
        long life = entry == null ? 0 : entry.freshUntil() - clock.millis() + policy.afterlifeMillis();
        if (entry == null || life <= 0) {
            return Future.succeededFuture(false);
        }
        return send.apply(entry.encode(key, tokens.nextNumber()), life)
                .map(true)
                .otherwise(cause -> {
                    stats.add(Count.REDIS_ERRORS);
                    return false;
                });
    }

    /** Null for a value that is not to be stored, or cannot be. */
    private <V> @Nullable Entry encode(Value<V> value, Generation generation) {
        if (value.ttlMillis() == 0) {
            return null;
        }
        try {
            V item = value.item();
            Buffer payload = item == null ? null : Buffer.buffer(value.codec().encode(item));
            if (payload != null && payload.length() > MAX_VALUE_BYTES) {
                throw new IOException("its " + payload.length() + " bytes are more than " + MAX_VALUE_BYTES);
            }
            return new Entry(
                    generation, value.freshUntil(), value.ttlMillis(), payload == null ? List.of() : List.of(payload));
        } catch (IOException | RuntimeException e) {
            problems.refused("A value was served but could not be cached: " + e.getMessage());
            stats.add(Count.REDIS_ERRORS);
            return null;
        }
    }
}
