package io.cachelab.loadgen;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final String ROOT = "io.cachelab.loadgen";

    @Test
    void formNoCycles() {
        PackageRules.assertNoCycles(ROOT);
    }

    @Test
    void useNoInternals() {
        PackageRules.assertNoInternalImports(ROOT);
    }

    @Test
    void seeTheLabOnlyFromOutside() {
        PackageRules.assertUsesNothingOf(ROOT, "io.cachelab.app", "io.cachelab.cache", "io.cachelab.quarkus");
    }
}
