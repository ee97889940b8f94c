package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.cachelab.cache.CacheEngine;
import io.cachelab.cache.CacheSettings;
import io.cachelab.cache.Policy;
import io.cachelab.quarkus.config.CacheOptions;
import io.cachelab.quarkus.config.CachelabConfig;
import io.cachelab.quarkus.config.EngineSettings;
import io.cachelab.quarkus.config.RedisCacheConfig;
import io.cachelab.testkit.RedisServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.quarkus.redis.runtime.client.config.RedisConfig;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.PfxOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final TlsConfigurationRegistry NO_NAMED_TLS = new TlsConfigurationRegistry() {
        @Override
        public Optional<TlsConfiguration> get(String name) {
            return Optional.empty();
        }

        @Override
        public Optional<TlsConfiguration> getDefault() {
            return Optional.empty();
        }

        @Override
        public void register(String name, TlsConfiguration configuration) {
            throw new UnsupportedOperationException();
        }
    };

    private static SmallRyeConfig config(String... lines) {
        var builder = new SmallRyeConfigBuilder()
                .addDiscoveredConverters()
                .withMapping(CachelabConfig.class)
                .withMapping(RedisCacheConfig.class)
                .withMapping(RedisConfig.class);
        for (String line : lines) {
            builder.withDefaultValue(line.split("=", 2)[0], line.split("=", 2)[1]);
        }
        return builder.build();
    }

    private static Policy policy(String... lines) {
        SmallRyeConfig config = config(lines);
        return CacheOptions.of(
                        "prices",
                        config.getConfigMapping(CachelabConfig.class),
                        config.getConfigMapping(RedisCacheConfig.class))
                .policy();
    }

    private static CacheSettings settings(String... lines) {
        SmallRyeConfig config = config(lines);
        return new EngineSettings(config.getConfigMapping(CachelabConfig.class), NO_NAMED_TLS)
                .resolve(config.getConfigMapping(RedisConfig.class), RedisConfig.DEFAULT_CLIENT_NAME);
    }

    @Test
    void theDefaultIsTheSafePolicy() {
        assertThat(policy("cachelab.cache.other.ttl=1s")).isEqualTo(Policy.SAFE);
    }

    @Test
    void expireAfterWriteIsNeverOutlived() {
        Duration second = Duration.ofSeconds(1);

        assertThat(policy("cachelab.ttl=1h", "quarkus.cache.redis.prices.expire-after-write=1s"))
                .isEqualTo(Policy.SAFE.withTtl(second).withAbsentTtl(second).withJitter(0));
    }

    @ParameterizedTest
    @CsvSource({
        "quarkus.cache.redis.expire-after-access=1s, quarkus.cache.redis.expire-after-access",
        "quarkus.cache.redis.prices.prefix=p, quarkus.cache.redis.prices.prefix",
        "cachelab.cache.prices.jitter=2, 'prices'' has a bad setting: jitter'"
    })
    void whatACacheCannotDoIsRefusedByName(String line, String named) {
        assertThatThrownBy(() -> policy(line)).hasMessageContaining(named);
    }

    @ParameterizedTest
    @CsvSource({
        "quarkus.redis.client-type=sentinel, quarkus.redis.client-type",
        "quarkus.redis.tcp.proxy-configuration-name=p, quarkus.redis.tcp.proxy-configuration-name",
        "cachelab.ttl=1s, quarkus.redis.hosts or cachelab.redis.url"
    })
    void aRedisThatCannotBeReachedIsRefusedByName(String line, String named) {
        assertThatThrownBy(() -> settings(line)).hasMessageContaining(named);
    }

    @ParameterizedTest
    @CsvSource({
        "cachelab.ttl=1s, <default>, false",
        "cachelab.redis.url=redis://127.0.0.1:1, other, true",
        "quarkus.redis.hosts=redis://127.0.0.1:1, <default>, true",
        "quarkus.redis.hosts=redis://127.0.0.1:1, other, false",
        "quarkus.redis.other.hosts=redis://127.0.0.1:1, other, true",
        "quarkus.redis.hosts-provider-name=mine, <default>, true"
    })
    void redisIsKnownByAnyAddressOfTheChosenClient(String line, String client, boolean known) {
        SmallRyeConfig config = config(line);
        var settings = new EngineSettings(config.getConfigMapping(CachelabConfig.class), NO_NAMED_TLS);

        assertThat(settings.knowsRedis(config.getConfigMapping(RedisConfig.class), client))
                .isEqualTo(known);
    }

    @Test
    void ourUrlOutranksQuarkuss() {
        CacheSettings settings = settings(
                "quarkus.redis.hosts=redis://127.0.0.1:1",
                "cachelab.redis.url=redis://127.0.0.1:2",
                "cachelab.near-size=1M");

        assertThat(settings.redisUrl()).hasToString("redis://127.0.0.1:2");
        assertThat(settings.nearBytes()).isEqualTo(1 << 20);
    }

    @Test
    void tlsTrustsThePemFileAndNothingElse(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("redis.p12");
        Path pem = selfSigned(store);
        Vertx vertx = Vertx.vertx();
        try (RedisServer redis = RedisServer.start()) {
            String hosts = "quarkus.redis.hosts=redis://127.0.0.1:" + tlsInFrontOf(redis, store, vertx);
            String tls = "quarkus.redis.tls.enabled=true";

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(problem(vertx, settings(hosts, tls)))
                            .get()
                            .asString()
                            .contains("unable to find valid certification path"));
            CacheSettings trusting = settings(
                    hosts,
                    tls,
                    "quarkus.redis.tls.trust-certificate-pem=true",
                    "quarkus.redis.tls.trust-certificate-pem.certs=" + pem);
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(problem(vertx, trusting)).isEmpty());
        } finally {
            vertx.close().toCompletionStage().toCompletableFuture().join();
        }
    }

    private static Optional<String> problem(Vertx vertx, CacheSettings settings) {
        try (CacheEngine engine = CacheEngine.start(
                vertx, settings.withRedisTimeout(Duration.ofSeconds(10)), new SimpleMeterRegistry())) {
            engine.ready().await().indefinitely();
            return engine.problem();
        }
    }

    private static Path selfSigned(Path store) throws Exception {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        command.addAll(List.of("-genkeypair -alias redis -keyalg EC -dname CN=redis -storepass secret".split(" ")));
        command.addAll(List.of("-keystore", store.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        byte[] certificate = KeyStore.getInstance(store.toFile(), "secret".toCharArray())
                .getCertificate("redis")
                .getEncoded();
        return Files.writeString(
                store.resolveSibling("redis.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                        + "\n-----END CERTIFICATE-----\n");
    }

    private static int tlsInFrontOf(RedisServer redis, Path store, Vertx vertx) {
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
}
