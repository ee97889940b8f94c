package io.cachelab.quarkus.deployment;

import io.cachelab.cache.CacheEngine;
import io.cachelab.quarkus.CachelabRecorder;
import io.cachelab.quarkus.EngineProducer;
import io.cachelab.quarkus.backend.Caches;
import io.cachelab.quarkus.backend.InvalidateAfterWrite;
import io.cachelab.quarkus.backend.InvalidateAllAfterWrite;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.arc.deployment.AnnotationsTransformerBuildItem;
import io.quarkus.arc.deployment.UnremovableBeanBuildItem;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheResult;
import io.quarkus.cache.deployment.CacheManagerInfoBuildItem;
import io.quarkus.cache.runtime.UndefinedCacheKeyGenerator;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.FeatureBuildItem;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.smallrye.health.deployment.spi.HealthBuildItem;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTarget;
import org.jboss.jandex.AnnotationTransformation;
import org.jboss.jandex.DotName;
import org.jboss.jandex.MethodInfo;

/** Adds the beans and the backend. */
class CachelabProcessor {
    @BuildStep
    FeatureBuildItem feature() {
        if (QuarkusClassLoader.isClassPresentAtRuntime("io.quarkus.cache.redis.runtime.RedisCache")) {
            throw new ConfigurationException(
                    "quarkus-cachelab takes the place of quarkus-redis-cache. Remove that dependency.");
        }
        return new FeatureBuildItem("cachelab");
    }

    @BuildStep
    AdditionalBeanBuildItem beans() {
        return new AdditionalBeanBuildItem(
                EngineProducer.class, Caches.class, InvalidateAfterWrite.class, InvalidateAllAfterWrite.class);
    }

    @BuildStep
    UnremovableBeanBuildItem lookedUpBeans() {
        return UnremovableBeanBuildItem.beanTypes(Caches.class, CacheEngine.class);
    }

    /** Quarkus's interceptor could skip a method that invalidates the key it caches. Ours runs it. */
    @BuildStep
    AnnotationsTransformerBuildItem reloads() {
        DotName result = DotName.createSimple(CacheResult.class);
        return new AnnotationsTransformerBuildItem(AnnotationTransformation.forMethods()
                .whenMethod(CachelabProcessor::isReload)
                .transform(
                        method -> method.remove(annotation -> annotation.name().equals(result))));
    }

    private static boolean isReload(MethodInfo method) {
        AnnotationInstance result = method.declaredAnnotation(CacheResult.class);
        AnnotationInstance several = method.declaredAnnotation(CacheInvalidate.List.class);
        return result != null
                && (several == null
                                ? Stream.ofNullable(method.declaredAnnotation(CacheInvalidate.class))
                                : Stream.of(several.value().asNestedArray()))
                        .anyMatch(invalidate -> entryOf(invalidate).equals(entryOf(result)));
    }

    private static List<String> entryOf(AnnotationInstance annotation) {
        var generator = annotation.value("keyGenerator");
        return List.of(
                annotation.value("cacheName").asString(),
                generator == null
                        ? UndefinedCacheKeyGenerator.class.getName()
                        : generator.asClass().name().toString());
    }

    @BuildStep
    HealthBuildItem health() {
        // By name, because the class cannot be loaded without SmallRye Health.
        return new HealthBuildItem("io.cachelab.quarkus.CachelabHealthCheck", true);
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    CacheManagerInfoBuildItem backend(CachelabRecorder recorder, CombinedIndexBuildItem index) {
        List<String> annotatedClasses = index.getIndex().getAnnotations(CacheResult.class).stream()
                .filter(annotation -> annotation.target().kind() == AnnotationTarget.Kind.METHOD)
                .map(annotation ->
                        annotation.target().asMethod().declaringClass().name().toString())
                .distinct()
                .sorted()
                .toList();
        return new CacheManagerInfoBuildItem(recorder.backend(annotatedClasses));
    }
}
