package io.cachelab.cache.internal.read;

import io.cachelab.cache.internal.entry.Entry;
import io.cachelab.cache.internal.entry.Tags;
import io.cachelab.cache.internal.entry.Value;
import io.cachelab.cache.internal.invalidate.Backlog;
import io.cachelab.cache.internal.invalidate.Replicas;
import io.cachelab.cache.internal.loop.Loop;
import io.cachelab.cache.internal.redis.RedisUnavailable;
import io.cachelab.cache.internal.redis.Shards;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fetches an entry from Redis, checks that it is still valid, and decodes it. */
public final class Lookups {
    private static final String OWED = "an invalidation has yet to reach Redis";

    private final Loop loop;
    private final Shards shards;
    private final Replicas replicas;
    private final Tags tags;
    private final Backlog backlog;
    private final InstantSource clock;
    private Map<Read.Target<?>, Lookup<?>> unsent = new HashMap<>();

    public Lookups(Loop loop, Shards shards, Replicas replicas, Tags tags, Backlog backlog, InstantSource clock) {
        this.loop = loop;
        this.shards = shards;
        this.replicas = replicas;
        this.tags = tags;
        this.backlog = backlog;
        this.clock = clock;
    }

    /** Callers in one loop turn share the lookup: it is sent after all of them arrived, so it is new enough for each. */
    @SuppressWarnings("unchecked") // A target holds its codec, so equal targets have the same V.
    <V> Future<Found<V>> find(Read<V> read) {
        if (!read.outbox().isThrough() || (read.usesLease() && !replicas.isSettled())) {
            return Future.failedFuture(new RedisUnavailable(OWED));
        }
        if (unsent.isEmpty()) {
            loop.execute(this::sendAll);
        }
        return ((Lookup<V>) unsent.computeIfAbsent(read.target(), Lookup::new)).found.future();
    }

    private void sendAll() {
        var lookups = unsent.values();
        unsent = new HashMap<>();
        lookups.forEach(Lookup::send);
    }

    private final class Lookup<V> {
        private final Read.Target<V> target;
        private final Promise<Found<V>> found = Promise.promise();
        private final long readAt = loop.nanos();

        Lookup(Read.Target<V> target) {
            this.target = target;
        }

        void send() {
            if (backlog.owes(target.key())) {
                found.fail(new RedisUnavailable(OWED));
                return;
            }
            shards.on(target.key(), link -> {
                        // The tags that the caller names travel with the entry, in the same round trip.
                        Future<Map<String, String>> named = tags.read(target.tagKeys());
                        return link.get(target.key()).compose(stored -> check(stored, link.epoch(), named));
                    })
                    .onComplete(found);
        }

        private Future<Found<V>> check(@Nullable Buffer stored, String epoch, Future<Map<String, String>> named) {
            Entry entry = stored == null ? null : Entry.decode(target.key(), stored);
            if (entry == null || !entry.generation().epoch().equals(epoch)) {
                return Future.succeededFuture(new Found<>(null, stored, null));
            }
            Map<String, String> recorded = entry.generation().tags();
            if (!recorded.keySet().containsAll(target.tagKeys())) {
                return Future.succeededFuture(new Found<>(null, stored, null));
            }
            if (backlog.owesAny(recorded.keySet())) {
                return Future.failedFuture(new RedisUnavailable(OWED));
            }
            return (target.tagKeys().containsAll(recorded.keySet()) ? named : tags.read(recorded.keySet()))
                    .map(current -> current.equals(recorded) ? decode(entry, stored) : new Found<>(null, stored, null));
        }

        private Found<V> decode(Entry entry, @Nullable Buffer stored) {
            if (entry.payloads().isEmpty()) {
                return new Found<>(hit(entry, null, 0), stored, null);
            }
            for (Buffer payload : entry.payloads()) {
                try {
                    V item = target.codec().decode(payload.getBytes());
                    return new Found<>(hit(entry, item, payload.length()), stored, null);
                } catch (IOException | RuntimeException anotherShape) {
                    // The next may fit. If none does, it is a miss.
                }
            }
            return new Found<>(null, stored, entry);
        }

        private Hit<V> hit(Entry entry, @Nullable V item, int encodedBytes) {
            return new Hit<>(
                    new Value<>(item, target.codec(), entry.freshUntil(), entry.ttlMillis()),
                    clock.millis(),
                    encodedBytes,
                    List.copyOf(entry.generation().tags().keySet()),
                    readAt);
        }
    }
}
