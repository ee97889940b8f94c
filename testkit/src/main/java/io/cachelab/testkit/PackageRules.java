package io.cachelab.testkit;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;

/** The layout rule that every module keeps. */
public final class PackageRules {
    private PackageRules() {}

    /** Fails if the source packages at and under {@code root} depend on each other in a circle. */
    public static void assertNoCycles(String root) {
        var classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages(root);
        SlicesRuleDefinition.slices()
                .matching("io.cachelab.(**)")
                .should()
                .beFreeOfCycles()
                .check(classes);
    }
}
