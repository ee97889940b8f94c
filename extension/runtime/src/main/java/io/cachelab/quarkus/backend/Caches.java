package io.cachelab.quarkus.backend;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cachelab.cache.CacheEngine;
import io.cachelab.quarkus.config.CacheOptions;
import io.cachelab.quarkus.config.CachelabConfig;
import io.cachelab.quarkus.config.Namespaces;
import io.cachelab.quarkus.config.RedisCacheConfig;
import io.cachelab.quarkus.encoding.Values;
import io.quarkus.cache.Cache;
import io.quarkus.cache.CacheManager;
import io.quarkus.cache.CacheResult;
import io.quarkus.cache.runtime.CacheManagerImpl;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;

/** Builds each named cache from its settings and the methods that use it. */
@Singleton
public class Caches {
    private final CacheEngine engine;
    private final CachelabConfig config;
    private final RedisCacheConfig redisCache;
    private final ObjectMapper mapper;
    private final Namespaces namespaces;

    Caches(
            CacheEngine engine,
            CachelabConfig config,
            RedisCacheConfig redisCache,
            ObjectMapper mapper,
            Namespaces namespaces) {
        this.namespaces = namespaces;
        this.engine = engine;
        this.config = config;
        this.redisCache = redisCache;
        this.mapper = Values.exactCopyOf(mapper);
    }

    public CacheManager open(Set<String> names, List<Class<?>> annotatedClasses) {
        Map<String, List<JavaType>> resultTypes = resultTypes(annotatedClasses);
        Map<String, Cache> caches = new HashMap<>();
        for (String name : names) {
            CacheOptions options = CacheOptions.of(name, config, redisCache);
            List<JavaType> types = new ArrayList<>(resultTypes.getOrDefault(name, List.of()));
            options.valueType().ifPresent(type -> types.add(parse(name, type)));
            Values values = new Values(name, mapper, types, options.shareValues());
            var namespace = engine.namespace(namespaces.of(name));
            caches.put(name, new EngineCache(name, namespace, values, options.policy()));
        }
        return new CacheManagerImpl(caches);
    }

    private JavaType parse(String cache, String type) {
        try {
            return mapper.getTypeFactory().constructFromCanonical(type);
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException("The cache '" + cache + "' has a bad value-type: " + e.getMessage());
        }
    }

    private Map<String, List<JavaType>> resultTypes(List<Class<?>> annotatedClasses) {
        Map<String, List<JavaType>> types = new HashMap<>();
        for (Class<?> annotated : annotatedClasses) {
            for (Method method : annotated.getDeclaredMethods()) {
                CacheResult cached = method.getAnnotation(CacheResult.class);
                if (cached != null && !method.isBridge()) {
                    JavaType type = mapper.constructType(method.getGenericReturnType());
                    boolean async = type.isTypeOrSubTypeOf(Uni.class) || type.isTypeOrSubTypeOf(CompletionStage.class);
                    types.computeIfAbsent(cached.cacheName(), name -> new ArrayList<>())
                            .add(async ? type.containedTypeOrUnknown(0) : type);
                }
            }
        }
        return types;
    }
}
