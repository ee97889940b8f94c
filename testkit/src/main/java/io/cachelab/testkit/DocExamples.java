package io.cachelab.testkit;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Keeps the Java in a page of the manual true to the API. */
public final class DocExamples {
    private static final Pattern BLOCK = Pattern.compile("^```java\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);

    private DocExamples() {}

    /**
     * Compiles all the page's examples against the test's class path, and fails with the compiler's messages.
     *
     * @param setting a source file with what the examples take for granted, and {@code %s} where they go
     */
    public static void assertCompile(String page, String setting, Path scratch) throws IOException {
        List<String> examples =
                BLOCK.matcher(page).results().map(block -> block.group(1)).toList();
        if (examples.isEmpty()) {
            throw new AssertionError("The page has no Java");
        }
        Path source =
                Files.writeString(scratch.resolve("Examples.java"), setting.formatted(String.join("\n", examples)));
        var messages = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, "-proc:none", source.toString()) != 0) {
            throw new AssertionError(messages.toString(StandardCharsets.UTF_8));
        }
    }
}
