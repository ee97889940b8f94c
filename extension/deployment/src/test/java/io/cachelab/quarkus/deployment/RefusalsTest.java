package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.cache.CacheEngine;
import java.io.IOException;
import java.util.Set;
import org.jboss.jandex.Index;
import org.junit.jupiter.api.Test;

/** What {@link RefusedBuildTest} cannot show, because it needs an application with no cache of ours. */
class RefusalsTest {
    record Shop(CacheEngine engine) {}

    record Plain(String name) {}

    private static Refusals of(Class<?> type) throws IOException {
        Index index = Index.of(type);
        return new Refusals(index, index, index, Set.of());
    }

    @Test
    void aNativeImageIsRefusedForTheEngineAlone() throws IOException {
        assertThat(of(Shop.class).inNativeImage())
                .singleElement()
                .asString()
                .contains("quarkus.native.enabled", "RefusalsTest$Shop", "Build for the JVM");
        assertThat(of(Plain.class).inNativeImage()).isEmpty();
    }
}
