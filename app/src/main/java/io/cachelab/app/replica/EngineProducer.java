package io.cachelab.app.replica;

import io.cachelab.cache.CacheEngine;
import io.cachelab.cache.CacheSettings;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemTrustOptions;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Starts the cache before the first request, and closes it after the last. */
public final class EngineProducer {
    @Produces
    @Singleton
    @Startup
    CacheEngine start(Vertx vertx, ReplicaSettings settings, MeterRegistry meters) {
        NetClientOptions net = new NetClientOptions();
        settings.redisCaFile().ifPresent(file -> net.setTrustOptions(new PemTrustOptions().addCertPath(file)));
        CacheEngine engine =
                CacheEngine.start(vertx, CacheSettings.of(settings.redisUrl()).withNetOptions(net), meters);
        // Ends within the handshake's timeout, with or without Redis.
        engine.ready().await().indefinitely();
        return engine;
    }

    void close(@Disposes CacheEngine engine) {
        engine.close();
    }
}
