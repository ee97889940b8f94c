package io.cachelab.app.replica;

import io.quarkus.tls.runtime.TrustStoreAndTrustOptions;
import io.quarkus.tls.runtime.TrustStoreProvider;
import io.smallrye.common.annotation.Identifier;
import io.vertx.core.net.PemTrustOptions;
import jakarta.enterprise.inject.Produces;

/** Gives REDIS_CA_FILE to the TLS configuration "redis". As a property, Quarkus would refuse it when it is empty. */
final class RedisAuthorities {
    @Produces
    @Identifier("redis")
    TrustStoreProvider provider(ReplicaSettings settings) {
        return vertx -> settings.redisCaFile()
                .map(file -> new TrustStoreAndTrustOptions(null, new PemTrustOptions().addCertPath(file)))
                .orElse(null);
    }
}
