package io.cachelab.app.shop.postgres;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Says what is wrong with PostgreSQL, but stays up: the lab endpoints and cached products are still served. */
@Readiness
@Singleton
public final class PostgresHealth implements HealthCheck {
    private final Postgres postgres;

    PostgresHealth(Postgres postgres) {
        this.postgres = postgres;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("shop")
                .up()
                .withData("postgres", postgres.state())
                .build();
    }
}
