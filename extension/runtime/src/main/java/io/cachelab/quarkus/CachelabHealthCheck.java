package io.cachelab.quarkus;

import io.cachelab.cache.CacheEngine;
import io.quarkus.cache.runtime.CacheConfig;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Always up: the service answers without Redis, and DOWN would take every replica out of rotation at once. */
@Readiness
@Singleton
public class CachelabHealthCheck implements HealthCheck {
    private final CacheConfig caching;
    private final Provider<CacheEngine> engine;

    CachelabHealthCheck(CacheConfig caching, Provider<CacheEngine> engine) {
        this.caching = caching;
        this.engine = engine;
    }

    @Override
    public HealthCheckResponse call() {
        String redis = caching.enabled() ? engine.get().problem().orElse("ok") : "caching is disabled";
        return HealthCheckResponse.named("cachelab")
                .up()
                .withData("redis", redis)
                .build();
    }
}
