package io.cachelab.loadgen;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    @Test
    void formNoCycles() {
        PackageRules.assertNoCycles("io.cachelab.loadgen");
    }
}
