package io.cachelab.quarkus.config;

import io.quarkus.redis.runtime.client.config.RedisClientConfig;
import io.quarkus.redis.runtime.client.config.RedisConfig;
import io.quarkus.redis.runtime.client.config.TlsConfig;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.quarkus.tls.runtime.config.TlsConfigUtils;
import io.quarkus.vertx.core.runtime.SSLConfigHelper;
import io.smallrye.config.SmallRyeConfig;
import io.vertx.core.net.NetClientOptions;
import java.util.Optional;
import java.util.stream.Stream;

/** TLS as Quarkus's Redis client would set it up, except that the host's name is verified unless the user says not. */
final class TlsOptions {
    private static final String VERIFICATION = "tls.hostname-verification-algorithm";

    private final TlsConfigurationRegistry registry;
    private final SmallRyeConfig properties;

    TlsOptions(TlsConfigurationRegistry registry, SmallRyeConfig properties) {
        this.registry = registry;
        this.properties = properties;
    }

    NetClientOptions named(String name) {
        TlsConfiguration tls = registry.get(name)
                .orElseThrow(() -> new ConfigurationException("There is no TLS configuration quarkus.tls." + name));
        NetClientOptions net = new NetClientOptions();
        TlsConfigUtils.configure(net, tls);
        return verifying(net, tls.getHostnameVerificationAlgorithm());
    }

    NetClientOptions ofClient(String name, RedisClientConfig client) {
        return client.tlsConfigurationName().map(this::named).orElseGet(() -> inline(name, client.tls()));
    }

    private NetClientOptions inline(String client, TlsConfig tls) {
        NetClientOptions net = new NetClientOptions()
                .setTrustAll(tls.trustAll()
                        || registry.getDefault()
                                .map(TlsConfiguration::isTrustAll)
                                .orElse(false));
        SSLConfigHelper.configurePemTrustOptions(net, tls.trustCertificatePem());
        SSLConfigHelper.configureJksTrustOptions(net, tls.trustCertificateJks());
        SSLConfigHelper.configurePfxTrustOptions(net, tls.trustCertificatePfx());
        SSLConfigHelper.configurePemKeyCertOptions(net, tls.keyCertificatePem());
        SSLConfigHelper.configureJksKeyCertOptions(net, tls.keyCertificateJks());
        SSLConfigHelper.configurePfxKeyCertOptions(net, tls.keyCertificatePfx());
        return verifying(
                net, isVerificationSet(client) ? Optional.of(tls.hostnameVerificationAlgorithm()) : Optional.empty());
    }

    /** Quarkus's default is NONE, so only the value's source tells it from a choice. Any client's name may be quoted. */
    private boolean isVerificationSet(String client) {
        return Stream.of(
                        RedisConfig.getPropertyName(client, VERIFICATION),
                        "quarkus.redis.\"" + client + "\"." + VERIFICATION)
                .map(properties::getConfigValue)
                .anyMatch(value -> value.getValue() != null && !value.isDefault());
    }

    /** Trust-all accepts any name, as in Quarkus: a name proves nothing on a certificate that anybody may have made. */
    private static NetClientOptions verifying(NetClientOptions net, Optional<String> chosen) {
        String algorithm = chosen.orElse(net.isTrustAll() ? "NONE" : "HTTPS");
        return net.setHostnameVerificationAlgorithm("NONE".equalsIgnoreCase(algorithm) ? "" : algorithm);
    }
}
