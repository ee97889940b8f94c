package io.cachelab.labtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.cachelab.loadgen.lab.Http;
import io.cachelab.testkit.Certificate;
import io.cachelab.testkit.Ports;
import io.cachelab.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One replica, on a Redis that speaks only TLS and knows it as an ACL user, or on a PostgreSQL that takes only TLS. */
class TlsTest {
    private static final String PASSWORD = "s3cret-word";

    @TempDir
    private Path home;

    private final List<Shell> running = new ArrayList<>();
    private final int redisPort = Ports.free();

    private void startRedis() throws IOException {
        Certificate.selfSigned(home, "redis");
        running.add(Shell.start(
                Map.of(),
                List.of(
                        "sh",
                        "-c",
                        "cd \"$0\" && exec redis-server --port 0 --bind 127.0.0.1 --save '' --tls-port " + redisPort
                                + " --tls-cert-file redis.pem --tls-key-file redis.key --tls-auth-clients no --user default off --user shop on '>"
                                + PASSWORD + "' allkeys allchannels +@all",
                        home.toString())));
    }

    @AfterEach
    void stop() {
        running.forEach(each -> each.process().destroy());
        running.forEach(Shell::finish);
    }

    private String startReplica(String password, String host) throws IOException {
        startRedis();
        return startReplica(Map.of(
                "REDIS_URL",
                "rediss://shop:" + password + "@" + host + ":" + redisPort,
                "REDIS_CA_FILE",
                home.resolve("redis.pem").toString()));
    }

    /** No Redis listens where it looks for one. */
    private String startShop(String postgresUrl) {
        return startReplica(Map.of("REDIS_URL", "redis://127.0.0.1:" + redisPort, "POSTGRES_URL", postgresUrl));
    }

    private String startReplica(Map<String, String> settings) {
        int port = Ports.free();
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("PORT", String.valueOf(port));
        running.add(Shell.start(
                environment,
                List.of(
                        "java",
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        TestLab.ROOT
                                .resolve("app/target/quarkus-app/quarkus-run.jar")
                                .toString())));
        return "http://127.0.0.1:" + port;
    }

    @Test
    void cachesAsUsual() throws IOException {
        String replica = startReplica(PASSWORD, "127.0.0.1");

        await().atMost(TestLab.PATIENCE)
                .ignoreExceptions()
                .until(
                        () -> Http.get(replica + "/cached?flight=cluster&near=true")
                                .path("from")
                                .asText(),
                        "near"::equals);
    }

    @ParameterizedTest
    @CsvSource({"wrong-word, 127.0.0.1, WRONGPASS", PASSWORD + ", localhost, No name matching localhost"})
    void troubleIsNamedInTheLogAndTheHealthCheckWithoutThePassword(String password, String host, String cause)
            throws IOException {
        String replica = startReplica(password, host);

        await().atMost(TestLab.PATIENCE).ignoreExceptions().untilAsserted(() -> {
            assertThat(Http.get(replica + "/q/health").toString())
                    .contains(cause)
                    .doesNotContain(password);
            assertThat(TestLab.read(running.get(1).out())).contains(cause).doesNotContain(password);
        });
        assertThat(Http.get(replica + "/cached").path("from").asText()).isEqualTo("database");
    }

    @Test
    void theShopMigratesAndServesUnderVerifyFull() throws Exception {
        try (PostgresServer postgres = PostgresServer.start()) {
            String replica =
                    startShop(postgres.url() + "?sslmode=verify-full&sslrootcert=" + postgres.requireTls(home));

            await().atMost(TestLab.PATIENCE.multipliedBy(2))
                    .ignoreExceptions()
                    .until(() -> Http.get(replica + "/products/1").path("name").asText(), "Rice, 5 kg"::equals);
        }
    }

    @Test
    void aBadPostgresUrlStopsTheReplicaWithoutShowingThePassword() {
        startShop("postgresql://shop:" + PASSWORD + "@127.0.0.1/shop?sslmode=verify");

        Shell.Outcome outcome = running.remove(0).finish();

        assertThat(outcome.toString()).contains("POSTGRES_URL must look like").doesNotContain(PASSWORD);
    }
}
