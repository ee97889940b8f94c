package io.cachelab.cache;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.cachelab.testkit.PackageRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final String FRONT = "io.cachelab.cache";

    private final JavaClasses engine = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(FRONT);

    @Test
    void theInternalOnesFormNoCycles() {
        PackageRules.assertNoCycles(FRONT + ".internal");
    }

    @Test
    void theFrontHoldsOnlyWhatTheManualNames() throws IOException {
        String manual = Files.readString(Path.of("../docs/library.md"));

        assertThat(engine.getPackage(FRONT).getClasses().stream()
                        .filter(type -> type.isTopLevelClass() && !type.isArray())
                        .map(JavaClass::getSimpleName))
                .contains("CacheEngine")
                .filteredOn(name -> !name.equals("package-info"))
                .allSatisfy(name -> assertThat(manual).containsPattern("\\b" + name + "\\b"));
    }

    @Test
    void nothingNeedsQuarkus() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.quarkus..")
                .check(engine);
    }
}
