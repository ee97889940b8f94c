package io.cachelab.quarkus.config;

import io.quarkus.runtime.annotations.ConfigDocMapKey;
import io.quarkus.runtime.annotations.ConfigGroup;
import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithParentName;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The settings of quarkus-redis-cache, which a service that moved from it still has. */
@ConfigRoot(phase = ConfigPhase.RUN_TIME)
@ConfigMapping(prefix = "quarkus.cache.redis")
public interface RedisCacheConfig {
    /** The Redis client whose address, password and TLS settings are used. */
    Optional<String> clientName();

    /** Settings for every cache. */
    @WithParentName
    PerCache defaults();

    /** Settings for one cache. */
    @WithParentName
    @ConfigDocMapKey("cache-name")
    Map<String, PerCache> caches();

    /** What can differ from cache to cache. */
    @ConfigGroup
    interface PerCache {
        /** The TTL, without jitter. */
        Optional<Duration> expireAfterWrite();

        /** The older name of {@code expire-after-write}. */
        Optional<Duration> ttl();

        /** The full generic type of the values. */
        Optional<String> valueType();

        /** Refused: reads do not prolong an entry. */
        Optional<Duration> expireAfterAccess();

        /** Refused: keys have another form. */
        Optional<String> prefix();

        /** Not needed: a key carries its own type. */
        Optional<String> keyType();

        /** Not needed: a load that an invalidation overtook is never stored. */
        Optional<Boolean> useOptimisticLocking();

        /** Not needed: nothing is scanned. */
        Optional<Integer> invalidationScanSize();
    }
}
