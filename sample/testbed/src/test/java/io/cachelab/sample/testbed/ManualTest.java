package io.cachelab.sample.testbed;

import io.cachelab.testkit.DocExamples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final String SETTING = """
            import io.cachelab.sample.catalogue.Book;
            import io.quarkus.cache.*;
            import jakarta.transaction.Transactional;
            import java.util.Map;

            class Examples {
                %s
            }
            """;

    @Test
    void theExtensionsExamplesCompileInTheBookshop(@TempDir Path scratch) throws IOException {
        DocExamples.assertCompile(Files.readString(Path.of("../../docs/extension.md")), SETTING, scratch);
    }
}
