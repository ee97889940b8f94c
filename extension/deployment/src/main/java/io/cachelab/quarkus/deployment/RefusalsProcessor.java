package io.cachelab.quarkus.deployment;

import io.cachelab.quarkus.config.CacheTypes;
import io.quarkus.arc.deployment.BeanArchiveIndexBuildItem;
import io.quarkus.arc.deployment.ValidationPhaseBuildItem.ValidationErrorBuildItem;
import io.quarkus.cache.deployment.CacheNamesBuildItem;
import io.quarkus.cache.runtime.CacheBuildConfig;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.pkg.NativeConfig;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fails the build, naming everything at once, where a cache of ours could not keep its promises. */
class RefusalsProcessor {
    @BuildStep
    ValidationErrorBuildItem refuse(
            CombinedIndexBuildItem index,
            BeanArchiveIndexBuildItem beans,
            CacheNamesBuildItem caches,
            CacheBuildConfig types,
            Capabilities capabilities,
            NativeConfig nativeImage) {
        Set<String> ours = caches.getNames().stream()
                .filter(name -> CacheTypes.isOurs(name, types))
                .collect(Collectors.toSet());
        Refusals refusals = new Refusals(index.getIndex(), beans.getIndex(), index.getComputingIndex(), ours);
        Stream<String> found = refusals.ofMethods();
        if (capabilities.isPresent(Capability.HIBERNATE_REACTIVE)) {
            found = Stream.concat(found, refusals.withHibernateReactive());
        }
        if (nativeImage.enabled()) {
            found = Stream.concat(found, refusals.inNativeImage());
        }
        return new ValidationErrorBuildItem(
                found.distinct().sorted().map(ConfigurationException::new).toArray(Throwable[]::new));
    }
}
