package io.cachelab.quarkus.deployment;

import io.quarkus.builder.Version;
import io.quarkus.maven.dependency.Dependency;
import java.util.List;
import java.util.stream.Stream;

/** Quarkus extensions for one test alone, so that the rest show that ours does without them. */
final class Extensions {
    private Extensions() {}

    static List<Dependency> named(String... artifactIds) {
        return Stream.of(artifactIds)
                .map(artifactId -> Dependency.of("io.quarkus", artifactId, Version.getVersion()))
                .toList();
    }
}
