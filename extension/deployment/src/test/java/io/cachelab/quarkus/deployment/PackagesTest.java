package io.cachelab.quarkus.deployment;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    @Test
    void formNoCycles() {
        PackageRules.assertNoCycles("io.cachelab.quarkus");
    }
}
