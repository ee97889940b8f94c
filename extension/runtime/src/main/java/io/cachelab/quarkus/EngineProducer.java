package io.cachelab.quarkus;

import io.cachelab.cache.CacheEngine;
import io.cachelab.cache.CacheSettings;
import io.cachelab.quarkus.config.CachelabConfig;
import io.cachelab.quarkus.config.EngineSettings;
import io.cachelab.quarkus.config.RedisCacheConfig;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.quarkus.arc.DefaultBean;
import io.quarkus.cache.runtime.CacheConfig;
import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.quarkus.redis.runtime.client.config.RedisConfig;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.vertx.core.Vertx;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;

/** Starts the engine before the first request, and closes it after the last. */
@Singleton
public class EngineProducer {
    @Produces
    @Singleton
    @DefaultBean
    CacheSettings settings(
            CachelabConfig config,
            RedisCacheConfig redisCache,
            RedisConfig redis,
            TlsConfigurationRegistry tls,
            @Any Instance<RedisOptionsCustomizer> customizers) {
        if (config.redisUrl().isEmpty() && !customizers.isUnsatisfied()) {
            throw new ConfigurationException("A RedisOptionsCustomizer may change how Redis is reached, and cachelab"
                    + " does not call it. Set cachelab.redis.url.");
        }
        return new EngineSettings(config, tls)
                .resolve(redis, redisCache.clientName().orElse(RedisConfig.DEFAULT_CLIENT_NAME));
    }

    @Produces
    @Singleton
    CacheEngine engine(Vertx vertx, CacheSettings settings, Instance<MeterRegistry> meters) {
        return CacheEngine.start(vertx, settings, meters.isResolvable() ? meters.get() : new CompositeMeterRegistry());
    }

    void connect(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent start,
            CacheConfig caching,
            Instance<CacheEngine> engine) {
        if (caching.enabled()) {
            // Ends within the handshake's timeout, with or without Redis.
            engine.get().ready().await().indefinitely();
        }
    }

    void close(@Disposes CacheEngine engine) {
        engine.close();
    }
}
