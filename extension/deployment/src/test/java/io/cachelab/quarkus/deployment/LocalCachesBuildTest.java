package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.cache.CacheManager;
import io.quarkus.cache.CaffeineCache;
import io.quarkus.test.QuarkusUnitTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The way out that every refusal offers: what {@link RefusedBuildTest} cannot build is Quarkus's affair on Caffeine. */
class LocalCachesBuildTest {
    @RegisterExtension
    static final QuarkusUnitTest APP = new QuarkusUnitTest()
            .withApplicationRoot(root -> root.addClass(Unsupported.class))
            .withConfiguration("""
                    quarkus.devservices.enabled=false
                    quarkus.http.test-port=0
                    quarkus.native.enabled=true
                    quarkus.native.sources-only=true
                    quarkus.cache.type=caffeine
                    """);

    @Inject
    CacheManager caches;

    @Test
    void nothingIsRefused() {
        assertThat(caches.getCache("ours")).containsInstanceOf(CaffeineCache.class);
    }
}
