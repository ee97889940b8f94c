package io.cachelab.app.shop.postgres;

import io.cachelab.app.replica.ReplicaSettings;
import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.quarkus.reactive.pg.client.PgPoolCreator;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Gives both of Quarkus's datasources their address, and the limits that PostgreSQL itself enforces. */
final class Pools {
    @Produces
    @Singleton
    PostgresUrl url(ReplicaSettings settings) {
        return new PostgresUrl(settings.postgresUrl().orElse("postgresql://"));
    }

    @Produces
    @Singleton
    @Default
    @ReactiveDataSource("outbox")
    PgPoolCreator creator(PostgresUrl url) {
        return input -> {
            PgConnectOptions options = url.reactive()
                    .setCachePreparedStatements(true)
                    .addProperty("statement_timeout", PostgresGuard.TIMEOUT_SECONDS + "s")
                    .addProperty("lock_timeout", "100ms")
                    // A frozen replica must not keep a product's row locked.
                    .addProperty("idle_in_transaction_session_timeout", "5s")
                    .setConnectTimeout(2_000);
            // The pool closes idle connections sooner, so this ends only those whose peer has vanished.
            options.setReadIdleTimeout(120);
            input.pgConnectOptionsList().get(0).getProperties().forEach(options.getProperties()::putIfAbsent);
            return Pool.pool(input.vertx(), options, input.poolOptions());
        };
    }
}
