package io.cachelab.app.shop;

import io.cachelab.testkit.PackageRules;
import org.junit.jupiter.api.Test;

class PackagesTest {
    @Test
    void formNoCycles() {
        PackageRules.assertNoCycles("io.cachelab.app");
    }

    @Test
    void useOnlyWhatTheCacheOffersItsUsers() {
        PackageRules.assertNoInternalImports("io.cachelab.app");
    }
}
