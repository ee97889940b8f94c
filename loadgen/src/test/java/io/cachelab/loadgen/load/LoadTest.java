package io.cachelab.loadgen.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cachelab.loadgen.Main;
import io.cachelab.loadgen.cli.BadInput;
import io.cachelab.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the generator sends, and which replies it understands. */
class LoadTest {
    @TempDir
    private Path folder;

    /** The plan, ended after that many requests. */
    static LoadPlan just(int requests, LoadPlan plan) {
        AtomicInteger left = new AtomicInteger(requests);
        return plan.withTargets(
                () -> left.getAndDecrement() > 0 ? plan.targets().next() : null);
    }

    private static LoadPlan plan(StubServer server) {
        return LoadPlan.of(server.url(), 1, Duration.ofSeconds(60));
    }

    private static int command(String url, String... more) {
        return Main.run(
                Stream.concat(Stream.of("load", "--url", url, "-c", "1", "-d", "0.3", "-w", "0"), Stream.of(more))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "GET, 200, 1, HTTP/1.1 200 OK|Transfer-Encoding: chunked||2|ok|1;x=y|!|0|Trailer: 1||",
        "GET, 200, 5, HTTP/1.0 200 OK||until the close<hang up>",
        "GET, 200, 5, HTTP/1.1 200 OK||until the close<hang up>",
        "GET, 200, 5, HTTP/1.1 200 OK|Connection: close|Content-Length: 0||<hang up>",
        "GET, 200, 1, HTTP/1.1 103 Early Hints||HTTP/1.1 100 Continue||HTTP/1.1 200 OK|Content-Length: 1||x",
        "GET, 204, 1, HTTP/1.1 204 No Content||",
        "GET, 304, 1, HTTP/1.1 304 Not Modified|Content-Length: 99||",
        "HEAD, 200, 1, HTTP/1.1 200 OK|Content-Length: 99||"
    })
    void anyFramingIsUnderstood(String method, int status, int connections, String reply) throws IOException {
        try (StubServer server = new StubServer(n -> reply.replace("|", "\r\n"))) {
            RequestEncoder requests = new RequestEncoder(Endpoint.of(server.url()), method, List.of(), null, true);
            LoadResult result = Load.run(just(5, plan(server).withRequests(requests)));

            assertThat(result.statusCodes()).isEqualTo(Map.of(status, 5L));
            assertThat(result.errors()).isZero();
            assertThat(server.connections).hasValue(connections);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\ncut<hang up>", "SSH-2.0\r\n\r\n", "<hang up>"})
    void aBrokenReplyIsAnError(String reply) throws IOException {
        try (StubServer server = new StubServer(n -> reply)) {
            LoadResult result = Load.run(just(3, plan(server)));

            assertThat(result.errors()).isEqualTo(3);
            assertThat(result.statusCodes()).isEmpty();
        }
    }

    @Test
    void methodHeadersBodyAndKeysAreSentAsGiven() throws IOException {
        try (StubServer server = new StubServer(n -> StubServer.OK)) {
            assertThat(command(
                            server.url() + "p?key=old&a=b",
                            "-X",
                            "PUT",
                            "-H",
                            "X-One: 1",
                            "--body",
                            "hello",
                            "--key-space",
                            "1",
                            "--no-keepalive"))
                    .isZero();

            assertThat(server.requests.get(0))
                    .startsWith("PUT /p?a=b&key=k0 HTTP/1.1\n")
                    .contains("X-One: 1", "Connection: close")
                    .endsWith("\n\nhello");
            assertThat(server.connections).hasValue(server.requests.size());
        }
    }

    @Test
    void aSeedFixesTheKeysAndZipfFavoursTheFirst() {
        Endpoint endpoint = Endpoint.of("http://127.0.0.1/");
        List<String> keys = Stream.generate(RequestTargets.keys(endpoint, 100, 1, 7)::next)
                .limit(10_000)
                .toList();

        assertThat(Stream.generate(RequestTargets.keys(endpoint, 100, 1, 7)::next)
                        .limit(10_000)
                        .toList())
                .isEqualTo(keys);
        // 1 / (1 + 1/2 + ... + 1/100) is 19.3%.
        assertThat(Collections.frequency(keys, "/?key=k0")).isBetween(1800, 2060);
    }

    @Test
    void nothingListeningIsSaidAtOnce() {
        String url = "http://127.0.0.1:" + Ports.free() + "/";

        assertThatThrownBy(() -> Load.run(LoadPlan.of(url, 2, Duration.ofSeconds(60))))
                .hasMessageStartingWith("Nothing listens at " + url);
        assertThat(command(url)).isEqualTo(1);
    }

    @Test
    void thresholdsSetTheExitStatus() throws IOException {
        try (StubServer server = new StubServer(
                n -> StubServer.after(20, n % 2 == 0 ? StubServer.OK : StubServer.OK.replace("200", "500")))) {
            assertThat(command(server.url(), "--max-p99", "10")).isEqualTo(1);
            assertThat(command(server.url(), "--max-errors", "5")).isEqualTo(1);
            assertThat(command(server.url(), "--min-rps", "1000")).isEqualTo(1);
            assertThat(command(server.url(), "--max-p99", "10000", "--min-rps", "1"))
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--rate=0",
                "--rate=NaN",
                "--zipf=1",
                "--key-space=0",
                "--timeout=-1",
                "-H=no colon",
                "-H=A: b\r\nC: d",
                "-X=G T",
                "--body=@/no/such/file"
            })
    void aBadFlagSendsNothing(String flag) throws IOException {
        try (StubServer server = new StubServer(n -> StubServer.OK)) {
            assertThat(command(server.url(), flag)).isEqualTo(2);
            assertThat(server.connections).hasValue(0);
        }
    }

    @Test
    void logsOfSeveralRunsAddUp() throws IOException {
        List<Path> logs = List.of(folder.resolve("a.hlog"), folder.resolve("b.hlog"));
        try (StubServer server = new StubServer(n -> StubServer.after(n == 0 ? 200 : 1, StubServer.OK))) {
            logs.forEach(log -> command(server.url(), "--hdr-log", log.toString()));
            var merged = HistogramLog.merge(logs);

            assertThat(merged.getTotalCount()).isEqualTo(server.requests.size());
            assertThat(LatencySummary.of(merged).max()).isGreaterThan(199);
        }
        Path other = Files.writeString(folder.resolve("other.txt"), "hello\n");
        assertThatThrownBy(() -> HistogramLog.merge(List.of(other))).isInstanceOf(BadInput.class);
    }

    @Test
    void httpsChecksTheCertificateAndItsName() throws Exception {
        Path store = folder.resolve("server.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        "secret")
                .start()
                .waitFor();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        String pem = Base64.getMimeEncoder()
                .encodeToString(keys.getCertificate("mykey").getEncoded());
        String trusted = Files.writeString(
                        folder.resolve("ca.pem"),
                        "-----BEGIN CERTIFICATE-----\n" + pem + "\n-----END CERTIFICATE-----\n")
                .toString();
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, "secret".toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);

        try (StubServer server = new StubServer(tls.getServerSocketFactory(), n -> StubServer.OK)) {
            String url = "https://127.0.0.1:" + server.port();
            assertThat(command(url, "--cacert", trusted)).isZero();
            assertThat(command(url, "--insecure")).isZero();
            assertThat(command(url)).isEqualTo(1);
            assertThat(command("https://localhost:" + server.port(), "--cacert", trusted))
                    .isEqualTo(1);
        }
    }
}
