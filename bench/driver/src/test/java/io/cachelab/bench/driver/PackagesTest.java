package io.cachelab.bench.driver;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final String ROOT = "io.cachelab.bench";

    @Test
    void formNoCycles() {
        PackageRules.assertNoCycles(ROOT);
    }

    @Test
    void useNoInternals() {
        PackageRules.assertNoInternalImports(ROOT);
    }
}
