package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.QuarkusUnitTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RemoteQuteCacheTest {
    @RegisterExtension
    static final QuarkusUnitTest APP = new QuarkusUnitTest()
            .withEmptyApplication()
            .setForcedDependencies(Extensions.named("quarkus-qute"))
            .overrideConfigKey("quarkus.devservices.enabled", "false")
            .overrideConfigKey("quarkus.cache.qute-cache.type", "cachelab")
            .assertException(failure -> assertThat(failure)
                    .hasMessageContainingAll("quarkus.cache.qute-cache.type", "{#cached}", "Remove the setting"));

    @Test
    void theBuildFails() {
        throw new AssertionError("The build was not refused");
    }
}
