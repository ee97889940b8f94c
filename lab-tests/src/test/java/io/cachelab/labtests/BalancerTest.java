package io.cachelab.labtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.cachelab.testkit.Ports;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** lb/nginx.conf, in front of stand-ins that misbehave on purpose. */
class BalancerTest {
    private final List<String> received = new CopyOnWriteArrayList<>();
    private final List<ServerSocket> standIns = new ArrayList<>();
    private final int port = Ports.free();
    private Shell nginx;

    @TempDir
    private Path home;

    @AfterEach
    void stop() throws IOException {
        nginx.process().destroy();
        nginx.finish();
        for (ServerSocket standIn : standIns) {
            standIn.close();
        }
    }

    @Test
    void takesTurns() throws IOException {
        startNginx(standIn("a", true), standIn("b", true), standIn("c", true));

        assertThat(Stream.generate(() -> send("GET", "/cached").body()).limit(6))
                .containsExactly("a", "b", "c", "a", "b", "c");
    }

    @Test
    void forwardsNothingThatSteersOneReplica() throws IOException {
        startNginx(standIn("a", true));

        for (String path : List.of(
                "/lab/db",
                "//lab/db",
                "/%6cab/db",
                "/lab;x/db",
                "/cached/../lab/db",
                "/reset-stats",
                "/reset-stats/")) {
            assertThat(send("POST", path).statusCode()).as(path).isEqualTo(404);
        }
        assertThat(received).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PUT", "DELETE", "POST", "PATCH"})
    void sendsAWriteToALiveReplicaButNeverTwice(String method) throws IOException {
        startNginx(Ports.free(), standIn("dies", false), standIn("lives", true));

        assertThat(send(method, "/products/1").statusCode()).isEqualTo(502);
        assertThat(received).containsExactly("dies " + method);
    }

    @Test
    void sendsAReadAgain() throws IOException {
        startNginx(Ports.free(), standIn("dies", false), standIn("lives", true));

        assertThat(send("GET", "/products/1").body()).isEqualTo("lives");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "PUT"})
    void saysSoWhenNoReplicaAnswers(String method) throws IOException {
        startNginx(Ports.free(), Ports.free(), Ports.free());
        HttpResponse<String> answer = send(method, "/products/1");

        assertThat(answer.statusCode()).isEqualTo(503);
        assertThat(answer.body()).contains("No replica answers");
    }

    @Test
    void refusesAnOversizedBodyByName() throws IOException {
        startNginx(standIn("a", true));
        HttpResponse<String> answer =
                TestLab.send("PUT", "http://127.0.0.1:" + port + "/products/1", "x".repeat(70_000));

        assertThat(answer.statusCode()).isEqualTo(413);
        assertThat(answer.body()).contains("body must be");
    }

    private HttpResponse<String> send(String method, String path) {
        return TestLab.send(method, "http://127.0.0.1:" + port + path, "");
    }

    private void startNginx(int... upstreams) throws IOException {
        Files.copy(TestLab.ROOT.resolve("lb/nginx.conf"), home.resolve("nginx.conf"));
        Files.writeString(home.resolve("listen.conf"), "listen 127.0.0.1:" + port + ";");
        Files.write(
                home.resolve("replicas.conf"),
                IntStream.of(upstreams)
                        .mapToObj(each -> "server 127.0.0.1:" + each + " fail_timeout=1s;")
                        .toList());
        nginx = Shell.start(
                Map.of(),
                List.of(
                        "sh",
                        "-c",
                        "PATH=$PATH:/usr/sbin exec nginx -p \"$0/\" -c \"$0/nginx.conf\"",
                        home.toString()));
        await().ignoreExceptions().until(() -> send("GET", "/").statusCode() == 404);
    }

    /** Takes a request, and answers with its name or hangs up. */
    private int standIn(String name, boolean answers) throws IOException {
        ServerSocket server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        standIns.add(server);
        new Thread(() -> {
                    while (!server.isClosed()) {
                        try (Socket socket = server.accept()) {
                            var head = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                                    .lines()
                                    .takeWhile(line -> !line.isEmpty())
                                    .toList();
                            received.add(name + " " + head.get(0).split(" ")[0]);
                            socket.getOutputStream()
                                    .write((answers ? "HTTP/1.0 200 OK\r\n\r\n" + name : "").getBytes(UTF_8));
                        } catch (IOException closed) {
                            return;
                        }
                    }
                })
                .start();
        return server.getLocalPort();
    }
}
