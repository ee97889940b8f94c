package io.cachelab.app.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cachelab.testkit.Ports;
import io.cachelab.testkit.PostgresServer;
import io.cachelab.testkit.RedisServer;
import io.cachelab.testkit.TcpProxy;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.flywaydb.core.Flyway;

/** A real Redis, behind a wire that can be cut, and a real PostgreSQL that starts with data of the first schema. */
public final class Servers implements QuarkusTestResourceLifecycleManager {
    public static RedisServer redis;
    public static TcpProxy redisWire;
    public static PostgresServer postgres;
    static TcpProxy postgresWire;
    static int httpPort;

    @Override
    public Map<String, String> start() {
        redis = RedisServer.start();
        redisWire = TcpProxy.to(redis.host(), redis.port());
        postgres = PostgresServer.start();
        postgresWire = TcpProxy.to(postgres.host(), postgres.port());
        httpPort = Ports.free();
        Flyway.configure()
                .dataSource(postgres.jdbcUrl(), null, null)
                .target("1")
                .load()
                .migrate();
        try (var data = Servers.class.getResourceAsStream("/data-v1.sql")) {
            sql(new String(data.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Map.of(
                "quarkus.http.test-port", String.valueOf(httpPort),
                "cachelab.redis.url", "redis://127.0.0.1:" + redisWire.port(),
                "lab.postgres-url", postgres.url().replace(":" + postgres.port(), ":" + postgresWire.port()));
    }

    /** The first value that the statement gives, if it gives one. */
    public static String sql(String sql) {
        try (Connection connection = postgres.client();
                Statement statement = connection.createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : null;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void stop() {
        redisWire.close();
        postgresWire.close();
        redis.close();
        postgres.close();
    }
}
