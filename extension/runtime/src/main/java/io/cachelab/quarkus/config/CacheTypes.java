package io.cachelab.quarkus.config;

import io.quarkus.cache.runtime.CacheBuildConfig;
import java.util.Set;

/** Which caches are this extension's, by {@code quarkus.cache.[NAME.]type}. */
public final class CacheTypes {
    /** A service that moved from quarkus-redis-cache may still say {@code redis}. */
    public static final Set<String> OURS = Set.of("cachelab", "redis");

    private CacheTypes() {}

    public static boolean isOurs(String cache, CacheBuildConfig types) {
        var own = types.cacheTypeByName().get(cache);
        return OURS.contains(own == null ? types.type() : own.type());
    }

    static boolean anyIsOurs(CacheBuildConfig types) {
        return OURS.contains(types.type())
                || types.cacheTypeByName().keySet().stream().anyMatch(cache -> isOurs(cache, types));
    }
}
