package io.cachelab.quarkus.config;

import io.quarkus.runtime.LaunchMode;
import io.quarkus.runtime.RuntimeValue;
import io.quarkus.runtime.annotations.Recorder;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** Joins the service's identity, which only the build knows, to the prefix, which is set at run time. */
@Recorder
public class NamespacesRecorder {
    private final RuntimeValue<CachelabConfig> config;

    public NamespacesRecorder(RuntimeValue<CachelabConfig> config) {
        this.config = config;
    }

    public Supplier<Namespaces> namespaces(String groupId, String artifactId, String applicationName) {
        return () -> {
            var namespaces = new Namespaces(config.getValue().prefix(), groupId, artifactId, applicationName);
            if (namespaces.isGenerated() && !LaunchMode.current().isDevOrTest()) {
                Logger.getLogger("io.cachelab.quarkus")
                        .warn(
                                "This service is org.acme:code-with-quarkus, as every generated project is, and shares its"
                                        + " entries with any other on the same Redis. Set quarkus.application.name or cachelab.prefix.");
            }
            return namespaces;
        };
    }
}
