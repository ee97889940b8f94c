package io.cachelab.cache;

import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * One replica's cache: its connections to Redis, its near tier and its counters. Keep one for the whole process. It is
 * safe to use from any thread, and fails open: while Redis cannot be used, reads go to their loaders.
 */
public final class CacheEngine implements AutoCloseable {
    private final Machinery machinery;
    private final Map<String, Namespace> namespaces = new ConcurrentHashMap<>();
    private final Promise<Void> ready = Promise.promise();

    CacheEngine(Machinery machinery) {
        this(machinery, machinery.shards::start);
    }

    private CacheEngine(Machinery machinery, Supplier<Future<Void>> connect) {
        this.machinery = machinery;
        machinery.loop.execute(() -> connect.get().onComplete(ready));
    }

    /** Returns at once, and connects in the background for as long as it takes. */
    public static CacheEngine start(Vertx vertx, CacheSettings settings, MeterRegistry registry) {
        return new CacheEngine(new Machinery(vertx, settings, registry, Surroundings.real()));
    }

    /** For tests with no Redis: it connects to nothing, every read loads, and invalidations are confirmed at once. */
    public static CacheEngine withoutRedis(Vertx vertx, MeterRegistry registry) {
        var neverDialled = CacheSettings.of("redis://none.invalid");
        return new CacheEngine(
                new Machinery(vertx, neverDialled, registry, Surroundings.real()), Future::succeededFuture);
    }

    /** Completes when the first attempt to connect has ended, whether or not it succeeded. */
    public Uni<Void> ready() {
        return machinery.loop.call(caller -> ready.future());
    }

    /** The namespace of this name, with default options if this is its first use. */
    public Namespace namespace(String name) {
        return namespaces.computeIfAbsent(name, ignored -> new Namespace(name, NamespaceOptions.DEFAULT, machinery));
    }

    /** As {@link #namespace(String)}, but fails if the namespace is already in use with other options. */
    public Namespace namespace(String name, NamespaceOptions options) {
        Namespace namespace = namespaces.computeIfAbsent(name, ignored -> new Namespace(name, options, machinery));
        if (!namespace.options().equals(options)) {
            throw new IllegalStateException("The namespace '" + name + "' is already in use with other options");
        }
        return namespace;
    }

    public CacheStats stats() {
        return machinery.stats;
    }

    /** What is wrong with Redis now, or was in the last 10 s for a refused command. It never holds the password. */
    public Optional<String> problem() {
        return machinery.problems.current();
    }

    /** Closes the connections. Invalidations that were deferred and have not yet reached Redis are lost. */
    @Override
    public void close() {
        machinery.loop.execute(() -> {
            machinery.invalidations.close();
            machinery.shards.close();
        });
    }
}
