package io.cachelab.cache;

import io.cachelab.cache.entry.Lease;
import io.cachelab.cache.entry.Tags;
import io.cachelab.cache.entry.Tokens;
import io.cachelab.cache.loop.Loop;
import io.cachelab.cache.near.Changes;
import io.cachelab.cache.near.NearTier;
import io.cachelab.cache.peers.Peers;
import io.cachelab.cache.redis.Dialer;
import io.cachelab.cache.redis.Inbox;
import io.cachelab.cache.redis.Problems;
import io.cachelab.cache.redis.Shards;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.Vertx;

/** The parts of one engine, wired together. */
final class Machinery {
    final CacheSettings settings;
    final Surroundings surroundings;
    final CacheStats stats = new CacheStats();
    final CacheMeters meters;
    final Loop loop;
    final Problems problems;
    final Peers peers;
    final Shards shards;
    final Tags tags;
    final Loads loads;
    final Stores stores;
    final Invalidations invalidations;
    final ReadPath readPath;

    Machinery(Vertx vertx, CacheSettings settings, MeterRegistry registry, Surroundings surroundings) {
        this.settings = settings;
        this.surroundings = surroundings;
        meters = new CacheMeters(registry, stats);
        loop = new Loop(vertx);
        problems = new Problems(settings.redisUrl(), surroundings.nanos());

        Changes changes = new Changes();
        NearTier<Value<?>> near = new NearTier<>(settings.nearBytes(), changes, () -> stats.add(Count.NEAR_EVICTIONS));
        Wakeups wakeups = new Wakeups(loop, changes);
        InvalidationLog log = new InvalidationLog(surroundings.nanos());
        Inbox.KeyListener onChange = new OnChange(changes, near, wakeups, log);
        Inbox.KeyListener onInvalidation = new OnInvalidation(onChange, log);

        Tokens tokens = new Tokens(surroundings.firstToken());
        peers = new Peers(tokens.next(), loop, surroundings.nanos(), onInvalidation);
        var subscription = new Dialer.Subscription(peers::channelNames, onChange);
        var dialer = new Dialer(
                loop, settings.redisUrl(), settings.netOptions(), settings.redisTimeout(), subscription, problems);
        shards = new Shards(loop, dialer, problems, peers);

        Backlog backlog = new Backlog();
        invalidations = new Invalidations(loop, shards, peers, onInvalidation, backlog, stats);
        tags = new Tags(shards, tokens);
        Lease lease = new Lease(shards, tokens, settings.leaseTime());
        loads = new Loads(loop, surroundings, settings.loadTimeout(), stats, meters);
        stores = new Stores(shards, tags, lease, tokens, surroundings.clock(), settings.loadTimeout(), problems, stats);
        var sessions = new SessionLoads(loop, surroundings.nanos(), log, peers, lease, stores);
        var steps = new ReadPath.Steps(
                near,
                new Lookups(loop, shards, tags, changes, backlog),
                new Flights(loop, lease, stores, sessions, stats),
                sessions,
                wakeups,
                new Refreshes(surroundings.clock(), stats),
                loads);
        readPath = new ReadPath(steps, peers, changes, surroundings, settings.loadTimeout(), stats);

        meters.gauge(
                "cachelab.breaker.open", "1 while a Redis primary cannot be used", () -> shards.isComplete() ? 0 : 1);
        meters.gauge("cachelab.invalidation.backlog", "Keys whose invalidation waits for Redis", backlog::size);
        meters.gauge("cachelab.near.entries", "Copies in the near tier", near::size);
    }

    private record OnChange(Changes changes, NearTier<?> near, Wakeups wakeups, InvalidationLog log)
            implements Inbox.KeyListener {
        @Override
        public void changed(String key) {
            changes.record(key);
            near.discard(key);
            wakeups.wake(key);
        }

        @Override
        public void everythingChanged() {
            changes.recordEverything();
            near.discardAll();
            log.recordEverything();
        }
    }

    /** Redis reports leases, stores and expiry as changes too. Only a replica's own word is an invalidation. */
    private record OnInvalidation(Inbox.KeyListener onChange, InvalidationLog log) implements Inbox.KeyListener {
        @Override
        public void changed(String key) {
            log.record(key);
            onChange.changed(key);
        }

        @Override
        public void everythingChanged() {
            onChange.everythingChanged();
        }
    }
}
