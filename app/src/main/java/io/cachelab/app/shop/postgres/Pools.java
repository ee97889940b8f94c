package io.cachelab.app.shop.postgres;

import io.cachelab.app.replica.ReplicaSettings;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.quarkus.reactive.pg.client.PgPoolCreator;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.impl.SocketConnectionBase;
import io.vertx.sqlclient.impl.SqlConnectionInternal;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Gives both of Quarkus's datasources their address, and the limits that PostgreSQL itself enforces. */
final class Pools {
    /** Longer than a statement may take, and than the pools keep an idle connection. */
    private static final int SILENCE_SECONDS = 15;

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
            input.pgConnectOptionsList().get(0).getProperties().forEach(options.getProperties()::putIfAbsent);
            return PgBuilder.pool(pool -> pool.using(input.vertx())
                    .connectingTo(options)
                    .with(input.poolOptions())
                    .withConnectHandler(Pools::dropWhenSilent));
        };
    }

    /** The client's own idle timeout only asks the server to close, which a vanished one never does. */
    private static void dropWhenSilent(SqlConnection connection) {
        var wire = (SocketConnectionBase)
                ((SqlConnectionInternal) connection).unwrap().unwrap();
        wire.socket().channelHandlerContext().pipeline().addFirst(new ReadTimeoutHandler(SILENCE_SECONDS));
        connection.close().onFailure(alreadyGone -> {});
    }
}
