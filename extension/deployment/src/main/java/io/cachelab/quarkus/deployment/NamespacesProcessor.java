package io.cachelab.quarkus.deployment;

import io.cachelab.quarkus.config.Namespaces;
import io.cachelab.quarkus.config.NamespacesRecorder;
import io.quarkus.arc.deployment.SyntheticBeanBuildItem;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.pkg.builditem.CurateOutcomeBuildItem;
import io.quarkus.maven.dependency.ArtifactCoords;
import io.quarkus.runtime.ApplicationConfig;
import jakarta.inject.Singleton;

/** Tells the running service who it is. Its name alone would not do: by default that is the bare artifactId. */
class NamespacesProcessor {
    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    SyntheticBeanBuildItem namespaces(
            NamespacesRecorder recorder, CurateOutcomeBuildItem build, ApplicationConfig application) {
        ArtifactCoords artifact = build.getApplicationModel().getAppArtifact();
        String name = application.name().orElse(artifact.getArtifactId());
        return SyntheticBeanBuildItem.configure(Namespaces.class)
                .scope(Singleton.class)
                .supplier(recorder.namespaces(artifact.getGroupId(), artifact.getArtifactId(), name))
                .setRuntimeInit()
                .unremovable()
                .done();
    }
}
