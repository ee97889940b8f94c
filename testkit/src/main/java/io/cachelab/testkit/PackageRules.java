package io.cachelab.testkit;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.stream.Stream;

/** The layout rules that the modules keep. */
public final class PackageRules {
    private PackageRules() {}

    /** Fails if the source packages at and under {@code root} depend on each other in a circle. */
    public static void assertNoCycles(String root) {
        SlicesRuleDefinition.slices()
                .matching("io.cachelab.(**)")
                .should()
                .beFreeOfCycles()
                .check(sources(root));
    }

    /** Fails if a source class at or under {@code root} uses one of cachelab's {@code internal} packages. */
    public static void assertNoInternalImports(String root) {
        ArchRuleDefinition.noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.cachelab..internal..")
                .check(sources(root));
    }

    /** Fails if a source class at or under {@code root} uses anything at or under one of these packages. */
    public static void assertUsesNothingOf(String root, String... packages) {
        ArchRuleDefinition.noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Stream.of(packages).map(name -> name + "..").toArray(String[]::new))
                .check(sources(root));
    }

    private static JavaClasses sources(String root) {
        return new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages(root);
    }
}
