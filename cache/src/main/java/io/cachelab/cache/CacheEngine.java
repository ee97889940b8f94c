package io.cachelab.cache;

import io.cachelab.cache.internal.entry.Tags;
import io.cachelab.cache.internal.entry.Tokens;
import io.cachelab.cache.internal.entry.Value;
import io.cachelab.cache.internal.invalidate.Backlog;
import io.cachelab.cache.internal.invalidate.Invalidation;
import io.cachelab.cache.internal.invalidate.Invalidations;
import io.cachelab.cache.internal.invalidate.OutboxCatchUp;
import io.cachelab.cache.internal.invalidate.Replicas;
import io.cachelab.cache.internal.lease.Convoy;
import io.cachelab.cache.internal.lease.Lease;
import io.cachelab.cache.internal.lease.LeaseWaiters;
import io.cachelab.cache.internal.lease.SingleFlight;
import io.cachelab.cache.internal.loop.Loop;
import io.cachelab.cache.internal.loop.TimeAndChance;
import io.cachelab.cache.internal.meters.CacheMeters;
import io.cachelab.cache.internal.near.ExpiryClock;
import io.cachelab.cache.internal.near.KeyChanges;
import io.cachelab.cache.internal.near.NearTier;
import io.cachelab.cache.internal.read.Keyspace;
import io.cachelab.cache.internal.read.Lookups;
import io.cachelab.cache.internal.read.MissPath;
import io.cachelab.cache.internal.read.ReadPath;
import io.cachelab.cache.internal.read.Reads;
import io.cachelab.cache.internal.read.Refreshes;
import io.cachelab.cache.internal.read.SessionLoads;
import io.cachelab.cache.internal.read.Stores;
import io.cachelab.cache.internal.read.UnleasedLoads;
import io.cachelab.cache.internal.redis.Dialer;
import io.cachelab.cache.internal.redis.KeyListener;
import io.cachelab.cache.internal.redis.RedisHealth;
import io.cachelab.cache.internal.redis.RedisUrl;
import io.cachelab.cache.internal.redis.Shards;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * One replica's cache: its connections to Redis, its near tier and its counters. Keep one for the whole process. It is
 * safe to use from any thread, and fails open: while Redis cannot be used, reads go to their loaders.
 */
public final class CacheEngine implements AutoCloseable {
    final Loop loop;
    final Replicas replicas;
    private final CacheSettings settings;
    private final CacheMeters meters;
    private final RedisHealth health;
    private final Shards shards;
    private final Tags tags;
    private final Invalidations invalidations;
    private final Reads reads;
    private final Map<String, Namespace> namespaces = new ConcurrentHashMap<>();
    private final Promise<Void> ready = Promise.promise();

    private CacheEngine(Vertx vertx, CacheSettings settings, MeterRegistry registry, TimeAndChance time) {
        this.settings = settings;
        loop = new Loop(vertx, time.nanos());
        meters = new CacheMeters(registry);
        var url = new RedisUrl(settings.redisUrl());
        health = new RedisHealth(url, time.nanos());
        var tokens = new Tokens(time.firstToken());

        var changes = new KeyChanges(time.nanos());
        var near = new NearTier<Value<?>>(settings.nearBytes(), changes, () -> meters.add(Count.NEAR_EVICTIONS));
        var waiters = new LeaseWaiters(loop, changes);
        var invalidated = new KeyChanges(time.nanos());
        Consumer<String> discard = near::discard;
        var onChange = new KeyListener(discard.andThen(waiters::wake), () -> {
            near.discardAll();
            invalidated.recordEverything();
        });
        // Redis reports leases, stores and expiry as changes too. Only a replica's own word is an invalidation.
        var onInvalidation =
                new KeyListener(onChange.changed().andThen(invalidated::record), onChange.everythingChanged());

        replicas = new Replicas(tokens.next(), loop, onInvalidation);
        var dialer = new Dialer(
                loop, url, settings.netOptions(), settings.redisTimeout(), replicas::channelNames, onChange, health);
        shards = new Shards(loop, dialer, health, replicas);
        var backlog = new Backlog();
        invalidations = new Invalidations(loop, shards, replicas, onInvalidation, backlog, meters);

        tags = new Tags(shards, tokens);
        var lease = new Lease(loop, shards, tokens, settings.leaseTime());
        var lookups = new Lookups(loop, shards, replicas, tags, backlog, time.clock());
        var stores = new Stores(shards, tags, lease, tokens, time.clock(), settings.loadTimeout(), health, meters);
        var sessions = new SessionLoads(loop, invalidated, replicas, stores);
        var unleased = new UnleasedLoads(new SingleFlight(), new Convoy(loop), stores, meters);
        var misses = new MissPath(
                lookups,
                new Convoy(loop),
                lease,
                new SingleFlight(),
                waiters,
                sessions,
                unleased,
                stores,
                time.nanos(),
                settings.loadTimeout());
        var refreshes = new Refreshes(time.clock(), meters);
        var path = new ReadPath(
                near, replicas, time.nanos(), new ExpiryClock(time.clock()), lookups, misses, unleased, refreshes);
        reads = new Reads(path, stores, loop, time, settings.loadTimeout(), meters);

        meters.gauge(
                "cachelab.breaker.open", "1 while a Redis primary cannot be used", () -> shards.isComplete() ? 0 : 1);
        meters.gauge("cachelab.invalidation.backlog", "Keys whose invalidation waits for Redis", backlog::size);
        meters.gauge("cachelab.near.entries", "Copies in the near tier", near::size);
    }

    /** Returns at once, and connects in the background for as long as it takes. */
    public static CacheEngine start(Vertx vertx, CacheSettings settings, MeterRegistry registry) {
        return start(vertx, settings, registry, TimeAndChance.real());
    }

    static CacheEngine start(Vertx vertx, CacheSettings settings, MeterRegistry registry, TimeAndChance time) {
        CacheEngine engine = new CacheEngine(vertx, settings, registry, time);
        engine.loop.execute(() -> engine.shards.start().onComplete(engine.ready));
        return engine;
    }

    /** For tests with no Redis: it connects to nothing, every read loads, and invalidations are confirmed at once. */
    public static CacheEngine withoutRedis(Vertx vertx, MeterRegistry registry) {
        var neverDialled = CacheSettings.of("redis://none.invalid");
        CacheEngine engine = new CacheEngine(vertx, neverDialled, registry, TimeAndChance.real());
        engine.ready.complete();
        return engine;
    }

    /** Completes when the first attempt to connect has ended, whether or not it succeeded. */
    public Uni<Void> ready() {
        return loop.call(caller -> ready.future());
    }

    /** The namespace of this name, with default options if this is its first use. */
    public Namespace namespace(String name) {
        return namespaces.computeIfAbsent(name, ignored -> open(name, NamespaceOptions.DEFAULT));
    }

    /** As {@link #namespace(String)}, but fails if the namespace is already in use with other options. */
    public Namespace namespace(String name, NamespaceOptions options) {
        Namespace namespace = namespaces.computeIfAbsent(name, ignored -> open(name, options));
        if (!namespace.options.equals(options)) {
            throw new IllegalStateException("The namespace '" + name + "' is already in use with other options");
        }
        return namespace;
    }

    private Namespace open(String name, NamespaceOptions options) {
        var outbox = new OutboxCatchUp(options.backlog(), loop, replicas, settings.loadTimeout());
        var keyspace = new Keyspace(name, options.copies(), outbox);
        loop.execute(() -> {
            keyspace.prefixes().forEach(shards::track);
            outbox.start();
        });
        return new Namespace(keyspace, options, loop, reads, invalidations, tags);
    }

    /** As {@link Namespace#invalidate(Collection, Collection)}, for several namespaces in one step. */
    public Uni<Delivery> invalidate(Map<Namespace, List<String>> keys, Map<Namespace, List<String>> tags) {
        List<Invalidation> all = new ArrayList<>();
        keys.forEach((namespace, itsKeys) -> all.addAll(namespace.resolve(itsKeys, List.of())));
        tags.forEach((namespace, itsTags) -> all.addAll(namespace.resolve(List.of(), itsTags)));
        return loop.call(caller -> invalidations.invalidate(all));
    }

    public CacheStats stats() {
        return meters;
    }

    /** What is wrong with Redis now, or was in the last 10 s for a refused command. It never holds the password. */
    public Optional<String> problem() {
        return health.current();
    }

    /** Closes the connections. Invalidations that were deferred and have not yet reached Redis are lost. */
    @Override
    public void close() {
        loop.execute(() -> {
            invalidations.close();
            shards.close();
        });
    }
}
