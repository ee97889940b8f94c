package io.cachelab.app.shop.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.cachelab.testkit.Certificate;
import io.cachelab.testkit.PostgresServer;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both drivers, against a PostgreSQL that takes only TLS and whose certificate names 127.0.0.1. */
class PostgresUrlTest {
    @TempDir
    private static Path folder;

    private static Vertx vertx;
    private static PostgresServer server;
    private static Path own;
    private static Path foreign;

    @BeforeAll
    static void start() throws Exception {
        vertx = Vertx.vertx();
        server = PostgresServer.start();
        own = server.requireTls(folder);
        foreign = Certificate.selfSigned(folder, "foreign").file();
    }

    @AfterAll
    static void stop() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
        server.close();
    }

    private static List<Executable> connects(String text) {
        PostgresUrl url = new PostgresUrl(text.replace("OWN", own.toString()).replace("FOREIGN", foreign.toString()));
        return List.of(
                () -> url.jdbc().getConnection().close(),
                () -> PgConnection.connect(vertx, url.reactive())
                        .compose(PgConnection::close)
                        .toCompletionStage()
                        .toCompletableFuture()
                        .get(30, TimeUnit.SECONDS));
    }

    private static void assertBothRefuse(String url, String reason) {
        assertThat(connects(url))
                .allSatisfy(connect -> assertThatThrownBy(connect::execute)
                        .hasMessageFindingMatch(reason)
                        .hasMessageNotContaining(PostgresServer.PASSWORD));
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, sslmode=allow",
        "127.0.0.1, sslmode=prefer",
        "localhost, sslmode=require",
        "localhost, sslmode=require&sslrootcert=OWN",
        "localhost, sslmode=verify-ca&sslrootcert=OWN",
        "127.0.0.1, sslmode=verify-full&sslrootcert=OWN"
    })
    void bothConnect(String host, String parameters) {
        assertAll(connects(server.url().replace(server.host(), host) + "?" + parameters));
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, application_name=plain, no encryption",
        "127.0.0.1, sslmode=disable, no encryption",
        "127.0.0.1, sslmode=require&sslrootcert=FOREIGN, SSL",
        "127.0.0.1, sslmode=verify-ca&sslrootcert=FOREIGN, SSL",
        "127.0.0.1, sslmode=verify-full&sslrootcert=FOREIGN, SSL",
        "127.0.0.1, sslmode=verify-full, SSL",
        "127.0.0.1, sslmode=verify-full&sslrootcert=system, SSL",
        "localhost, sslmode=verify-full&sslrootcert=OWN, SSL|could not be verified"
    })
    void bothRefuse(String host, String parameters, String reason) {
        assertBothRefuse(server.url().replace(server.host(), host) + "?" + parameters, reason);
    }

    @Test
    void withoutTlsPreferConnectsAndRequireRefuses() {
        try (PostgresServer plain = PostgresServer.start()) {
            assertAll(connects(plain.url() + "?sslmode=prefer"));
            assertBothRefuse(plain.url() + "?sslmode=require", "does not (support|handle) SSL");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mysql://u:s3cret@h/d", "postgresql://u:s3cret@h/d?sslmode=on", "postgresql://u:s3cret@h/d?a=%"})
    void aBadUrlIsRefusedWithoutItsPassword(String url) {
        assertThatThrownBy(() -> new PostgresUrl(url))
                .hasMessageContaining("POSTGRES_URL")
                .hasMessageNotContaining("s3cret")
                .hasNoCause();
    }
}
