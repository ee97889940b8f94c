package io.cachelab.cache;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    @Test
    void formNoCycles() {
        PackageRules.assertNoCycles("io.cachelab.cache");
    }
}
