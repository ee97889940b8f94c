package io.cachelab.sample.testbed;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    @Test
    void theBookshopUsesOnlyWhatAnyServiceMay() {
        PackageRules.assertNoInternalImports("io.cachelab.sample");
    }
}
