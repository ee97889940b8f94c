package io.cachelab.quarkus.deployment;

import io.quarkus.deployment.IsDevelopment;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.dev.DisableInstrumentationForIndexPredicateBuildItem;

/** Makes each live reload a restart, because it is the start that drops what the old code cached. */
class LiveReloadProcessor {
    /** With instrumentation on, Quarkus would swap the bodies of methods in the running service. */
    @BuildStep(onlyIf = IsDevelopment.class)
    DisableInstrumentationForIndexPredicateBuildItem alwaysRestart() {
        return new DisableInstrumentationForIndexPredicateBuildItem(changed -> true);
    }
}
