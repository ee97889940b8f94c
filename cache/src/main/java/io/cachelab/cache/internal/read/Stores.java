package io.cachelab.cache.internal.read;

import io.cachelab.cache.Count;
import io.cachelab.cache.Policy;
import io.cachelab.cache.internal.entry.Entry;
import io.cachelab.cache.internal.entry.Generation;
import io.cachelab.cache.internal.entry.Tags;
import io.cachelab.cache.internal.entry.Tokens;
import io.cachelab.cache.internal.entry.Value;
import io.cachelab.cache.internal.lease.Lease;
import io.cachelab.cache.internal.meters.CacheMeters;
import io.cachelab.cache.internal.redis.RedisHealth;
import io.cachelab.cache.internal.redis.Shards;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes values to Redis, each with a TTL. A store that fails is counted and fails no read. */
public record Stores(
        Shards shards,
        Tags tags,
        Lease lease,
        Tokens tokens,
        InstantSource clock,
        Duration loadTimeout,
        RedisHealth health,
        CacheMeters meters) {
    public static final int MAX_VALUE_BYTES = 16 << 20;
    private static final int MAX_RELEASES = 3;

    /** Asks for the lease, over what the lookup found and could not use. */
    Future<Lease.Claim> claim(Read<?> read, Found<?> found) {
        return generation(read.target(), read.policy())
                .compose(generation -> lease.claim(read.key(), generation, found.stamp()));
    }

    /** Call before loading: a generation read afterwards would cover up an invalidation during the load. */
    private Future<Generation> generation(Read.Target<?> target, Policy policy) {
        long longestTtl =
                2 * Math.max(policy.ttl().toMillis(), policy.absentTtl().toMillis());
        Duration tagLife = loadTimeout.plusMillis(longestTtl + keptAfterExpiry(policy));
        return shards.on(
                target.key(),
                link -> tags.ensure(target.tagKeys(), tagLife).map(current -> new Generation(link.epoch(), current)));
    }

    private static long keptAfterExpiry(Policy policy) {
        return Math.max(policy.stale().toMillis(), policy.staleIfError().toMillis());
    }

    /** Loads, and stores whatever has happened to the key in the meantime: the naive way. */
    <V> Future<Outcome<V>> unconditionally(Read.Target<V> target, Policy policy, Supplier<Future<Outcome<V>>> load) {
        String key = target.key();
        BiFunction<byte[], Long, Future<Response>> set =
                (entry, life) -> shards.on(key, link -> link.send(Request.cmd(Command.SET, key, entry, "PX", life)));
        return generation(target, policy)
                .compose(
                        generation -> load.get()
                                .compose(outcome -> write(key, encode(outcome, generation), policy, set)
                                        .map(outcome)),
                        unavailable -> {
                            meters.add(Count.REDIS_ERRORS);
                            return load.get();
                        });
    }

    /** Stores a value that is for all, if the lease still stands. Either way the lease is given up. */
    <V> Future<Outcome<V>> underLease(Read<V> read, Found<V> found, Lease.Claim claim, Outcome<V> outcome) {
        String key = read.key();
        Entry entry = encode(outcome, claim.generation());
        if (entry != null && found.foreign() != null && claim.overEntry()) {
            entry = beside(found.foreign(), entry);
        }
        return write(key, entry, read.policy(), (bytes, life) -> lease.store(key, claim.token(), bytes, life))
                .compose(sent -> sent
                        ? Future.succeededFuture()
                        : lease.release(key, claim.token()).otherwiseEmpty())
                .map(outcome);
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
        long life = entry == null ? 0 : entry.freshUntil() - clock.millis() + keptAfterExpiry(policy);
        if (entry == null || life <= 0) {
            return Future.succeededFuture(false);
        }
        return send.apply(entry.encode(key, tokens.nextNumber()), life)
                .map(true)
                .otherwise(cause -> {
                    meters.add(Count.REDIS_ERRORS);
                    return false;
                });
    }

    /** Null for a value that is not to be stored, or cannot be. */
    private <V> @Nullable Entry encode(Outcome<V> outcome, Generation generation) {
        Value<V> value = outcome.result().result();
        if (!outcome.isForAll() || value.ttlMillis() == 0) {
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
            health.refused("A value was served but could not be cached: " + e.getMessage());
            meters.add(Count.REDIS_ERRORS);
            return null;
        }
    }
}
