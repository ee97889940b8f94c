package io.cachelab.quarkus.deployment;

import io.cachelab.quarkus.config.CacheTypes;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.arc.deployment.ExcludedTypeBuildItem;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.cache.deployment.spi.AdditionalCacheNameBuildItem;
import io.quarkus.cache.runtime.CacheBuildConfig;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.runtime.configuration.ConfigurationException;

/**
 * Keeps Qute's {@code {#cached}} working. Qute looks only at the default cache type, and makes the section throw when
 * that is remote. Its own cache is local by our defaults, so it gets the bean that it would have chosen for Caffeine.
 */
class QuteProcessor {
    private static final String CACHE = "qute-cache";
    private static final String WORKING = "io.quarkus.qute.runtime.cache.CacheConfigurator";
    private static final String THROWING = "io.quarkus.qute.runtime.cache.UnsupportedRemoteCacheConfigurator";

    @BuildStep
    void cacheSectionsLocally(
            CacheBuildConfig types,
            BuildProducer<ExcludedTypeBuildItem> excluded,
            BuildProducer<AdditionalBeanBuildItem> beans,
            BuildProducer<AdditionalCacheNameBuildItem> caches) {
        if (!QuarkusClassLoader.isClassPresentAtRuntime(WORKING)) {
            return;
        }
        if (CacheTypes.isOurs(CACHE, types)) {
            throw new ConfigurationException("quarkus.cache." + CACHE + ".type is refused as set: {#cached} keeps parts"
                    + " of Qute's engine, which cannot go to Redis. Remove the setting.");
        }
        excluded.produce(new ExcludedTypeBuildItem(THROWING));
        beans.produce(new AdditionalBeanBuildItem(WORKING));
        caches.produce(new AdditionalCacheNameBuildItem(CACHE));
    }
}
