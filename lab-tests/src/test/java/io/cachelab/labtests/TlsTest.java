package io.cachelab.labtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.cachelab.loadgen.lab.Http;
import io.cachelab.testkit.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One replica, on a Redis that speaks only TLS and knows it as an ACL user. */
class TlsTest {
    private static final String PASSWORD = "s3cret-word";

    @TempDir
    private Path home;

    private final List<Shell> running = new ArrayList<>();
    private final int redisPort = Ports.free();

    @BeforeEach
    void startRedis() {
        Shell.start(
                        Map.of(),
                        List.of(
                                "sh",
                                "-c",
                                "cd \"$0\" && openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem",
                                home.toString()))
                .finish()
                .succeeded();
        running.add(Shell.start(
                Map.of(),
                List.of(
                        "sh",
                        "-c",
                        "cd \"$0\" && exec redis-server --port 0 --bind 127.0.0.1 --save '' --tls-port " + redisPort
                                + " --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no --user default off --user shop on '>"
                                + PASSWORD + "' allkeys allchannels +@all",
                        home.toString())));
    }

    @AfterEach
    void stop() {
        running.forEach(each -> each.process().destroy());
        running.forEach(Shell::finish);
    }

    private String startReplica(String password, String host) {
        int port = Ports.free();
        running.add(Shell.start(
                Map.of(
                        "PORT",
                        String.valueOf(port),
                        "REDIS_URL",
                        "rediss://shop:" + password + "@" + host + ":" + redisPort,
                        "REDIS_CA_FILE",
                        home.resolve("cert.pem").toString()),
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
    void cachesAsUsual() {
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
    void troubleIsNamedInTheLogAndTheHealthCheckWithoutThePassword(String password, String host, String cause) {
        String replica = startReplica(password, host);

        await().atMost(TestLab.PATIENCE).ignoreExceptions().untilAsserted(() -> {
            assertThat(Http.get(replica + "/q/health").toString())
                    .contains(cause)
                    .doesNotContain(password);
            assertThat(TestLab.read(running.get(1).out())).contains(cause).doesNotContain(password);
        });
        assertThat(Http.get(replica + "/cached").path("from").asText()).isEqualTo("database");
    }
}
