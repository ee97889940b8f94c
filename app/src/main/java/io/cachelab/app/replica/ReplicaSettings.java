package io.cachelab.app.replica;

import io.smallrye.config.ConfigMapping;

/** What the environment sets for one replica. */
@ConfigMapping(prefix = "lab")
public interface ReplicaSettings {
    String instance();

    String redisUrl();

    Db db();

    /** The database's settings at the start. */
    interface Db {
        int delayMs();

        int maxConcurrency();
    }
}
