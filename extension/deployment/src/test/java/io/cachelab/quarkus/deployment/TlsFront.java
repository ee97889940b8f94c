package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.testkit.RedisServer;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A Redis behind TLS. Its self-signed certificate names 127.0.0.1, so {@code localhost} is the wrong name for it. */
final class TlsFront implements AutoCloseable {
    private final RedisServer redis = RedisServer.start();
    private final Vertx vertx = Vertx.vertx();
    final Path certificate;
    final int port;

    TlsFront() {
        try {
            Path store = Files.createTempDirectory(Path.of("target"), "tls").resolve("redis.p12");
            certificate = selfSigned(store.toAbsolutePath());
            port = listen(store);
        } catch (IOException | GeneralSecurityException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path selfSigned(Path store) throws IOException, GeneralSecurityException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        command.addAll(List.of("-genkeypair -alias redis -keyalg EC -dname CN=redis -storepass secret".split(" ")));
        command.addAll(List.of("-ext", "SAN=IP:127.0.0.1", "-keystore", store.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        byte[] certificate = KeyStore.getInstance(store.toFile(), "secret".toCharArray())
                .getCertificate("redis")
                .getEncoded();
        return Files.writeString(
                store.resolveSibling("redis.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                        + "\n-----END CERTIFICATE-----\n");
    }

    private int listen(Path store) {
        var key = new PfxOptions().setPath(store.toString()).setPassword("secret");
        var client = vertx.createNetClient();
        return vertx.createNetServer(new NetServerOptions().setSsl(true).setKeyCertOptions(key))
                .exceptionHandler(refusedHandshake -> {})
                .connectHandler(outside -> {
                    outside.pause();
                    client.connect(redis.port(), redis.host()).onSuccess(inside -> {
                        inside.pipeTo(outside);
                        outside.pipeTo(inside);
                    });
                })
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
        redis.close();
    }
}
