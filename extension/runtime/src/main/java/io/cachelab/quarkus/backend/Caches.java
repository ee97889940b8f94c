package io.cachelab.quarkus.backend;

import io.cachelab.cache.CacheEngine;
import io.cachelab.quarkus.caller.Callers;
import io.cachelab.quarkus.caller.PendingInvalidations;
import io.cachelab.quarkus.caller.Ticker;
import io.cachelab.quarkus.config.CacheOptions;
import io.cachelab.quarkus.config.CachelabConfig;
import io.cachelab.quarkus.config.Namespaces;
import io.cachelab.quarkus.config.RedisCacheConfig;
import io.cachelab.quarkus.config.RedisChoice;
import io.cachelab.quarkus.values.Values;
import io.quarkus.cache.Cache;
import io.quarkus.cache.CacheManager;
import io.quarkus.cache.runtime.CacheManagerImpl;
import io.quarkus.runtime.LaunchMode;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Builds each named cache from its settings and the classes that its results may hold. */
@Singleton
public class Caches {
    private final CacheEngine engine;
    private final RedisChoice redis;
    private final CachelabConfig config;
    private final RedisCacheConfig redisCache;
    private final Namespaces namespaces;
    private final Callers callers;
    private final Ticker ticker;
    private final Map<String, NamedCache> all = new ConcurrentHashMap<>();

    Caches(
            CacheEngine engine,
            RedisChoice redis,
            CachelabConfig config,
            RedisCacheConfig redisCache,
            Namespaces namespaces,
            Callers callers,
            Ticker ticker) {
        this.engine = engine;
        this.redis = redis;
        this.config = config;
        this.redisCache = redisCache;
        this.namespaces = namespaces;
        this.callers = callers;
        this.ticker = ticker;
    }

    public CacheManager open(Set<String> names, Map<String, List<String>> resultClasses) {
        Map<String, Cache> opened = new HashMap<>();
        PendingInvalidations oldCode = new PendingInvalidations();
        for (String name : names) {
            NamedCache cache = open(name, resultClasses.getOrDefault(name, List.of()));
            all.put(name, cache);
            opened.put(name, cache);
            cache.addEverything(oldCode);
        }
        if (LaunchMode.current() == LaunchMode.DEVELOPMENT) {
            // Redis outlives a live reload, and holds what the code before it returned.
            engine.ready().chain(oldCode::send).await().indefinitely();
        }
        return new CacheManagerImpl(opened);
    }

    private NamedCache open(String name, List<String> resultClasses) {
        CacheOptions options = CacheOptions.of(name, config, redisCache);
        List<Class<?>> known = Stream.concat(
                        resultClasses.stream(), options.valueType().stream().flatMap(Caches::classNamesIn))
                .<Class<?>>map(className -> load(name, className))
                .toList();
        Values values = new Values(known, options.shareValues());
        String namespace = namespaces.of(name);
        Entries entries = redis.isInMemory()
                ? new MemoryEntries(name, options.policy(), ticker)
                : new RedisEntries(engine, namespace, values, options.policy());
        return new NamedCache(name, entries, values, new StorageFaults(name, ticker), callers);
    }

    private static Stream<String> classNamesIn(String genericType) {
        return Stream.of(genericType.split("[<>,\\[\\]\\s]+")).filter(name -> name.contains("."));
    }

    private static Class<?> load(String cache, String className) {
        try {
            return Class.forName(className, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            throw new ConfigurationException(
                    "The cache '" + cache + "' has a bad value-type: there is no " + className);
        }
    }

    /** For each cache that has results it cannot store, the reasons. */
    public SortedMap<String, String> storageFaults() {
        SortedMap<String, String> faults = new TreeMap<>();
        all.forEach((name, cache) -> cache.faults.summary().ifPresent(why -> faults.put(name, why)));
        return faults;
    }
}
