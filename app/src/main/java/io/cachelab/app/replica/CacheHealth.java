package io.cachelab.app.replica;

import io.cachelab.cache.CacheEngine;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Says what is wrong with Redis, but stays up: a replica without Redis still serves, and should still get traffic. */
@Readiness
@Singleton
public final class CacheHealth implements HealthCheck {
    private final CacheEngine engine;

    CacheHealth(CacheEngine engine) {
        this.engine = engine;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("cache")
                .up()
                .withData("redis", engine.problem().orElse("ok"))
                .build();
    }
}
