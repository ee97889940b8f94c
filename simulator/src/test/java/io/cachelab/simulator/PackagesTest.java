package io.cachelab.simulator;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final String ROOT = "io.cachelab.simulator";

    @Test
    void formNoCycles() {
        PackageRules.assertNoCycles(ROOT);
    }

    @Test
    void knowNothingOfTheLabOrTheCommandLine() {
        PackageRules.assertUsesNothingOf(
                ROOT, "io.cachelab.loadgen", "io.cachelab.app", "io.cachelab.cache", "picocli");
    }
}
