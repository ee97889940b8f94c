package io.cachelab.app.replica;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** What the environment sets for one replica. */
@ConfigMapping(prefix = "lab")
public interface ReplicaSettings {
    String instance();

    /** A PEM file of certificates to trust for a rediss:// URL, instead of the JVM's. */
    Optional<String> redisCaFile();

    /** Without it the shop answers 503. */
    Optional<String> postgresUrl();

    int dbDelayMs();

    int dbMaxConcurrency();
}
