package io.cachelab.quarkus.config;

import io.quarkus.runtime.RuntimeValue;
import io.quarkus.runtime.annotations.Recorder;
import java.util.function.Supplier;

/** Joins the service's identity, which only the build knows, to the prefix, which is set at run time. */
@Recorder
public class NamespacesRecorder {
    private final RuntimeValue<CachelabConfig> config;

    public NamespacesRecorder(RuntimeValue<CachelabConfig> config) {
        this.config = config;
    }

    public Supplier<Namespaces> namespaces(String groupId, String artifactId, String applicationName) {
        return () -> new Namespaces(config.getValue().prefix(), groupId, artifactId, applicationName);
    }
}
