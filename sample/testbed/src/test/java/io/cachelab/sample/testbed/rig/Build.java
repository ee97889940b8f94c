package io.cachelab.sample.testbed.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** A packaged service: a {@code quarkus-app} folder. */
public record Build(Path folder) {
    public static Build of(String module) {
        Path folder = Path.of(module, "target", "quarkus-app").toAbsolutePath().normalize();
        assertThat(folder)
                .as("The packaged service: run `mvn -Dmaven.test.skip package` first")
                .isDirectory();
        return new Build(folder);
    }

    public static Build testbed() {
        return of(".");
    }

    /** A copy in {@code scratch} that differs in one class. */
    public Build patched(Path scratch, String className, Consumer<ClassNode> patch) throws IOException {
        String entry = className.replace('.', '/') + ".class";
        Path copy = scratch.resolve("quarkus-app");
        int found = 0;
        for (Path file : files()) {
            Path target = Files.copy(file, copy.resolve(folder.relativize(file)));
            if (file.toString().endsWith(".jar") && holds(target, entry)) {
                rewrite(target, entry, patch);
                found++;
            }
        }
        assertThat(found).as("Jars that hold %s", className).isPositive();
        return new Build(copy);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.toList();
        }
    }

    private static boolean holds(Path jar, String entry) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.getEntry(entry) != null;
        }
    }

    private static void rewrite(Path jar, String entry, Consumer<ClassNode> patch) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            ClassNode type = new ClassNode();
            new ClassReader(Files.readAllBytes(zip.getPath(entry))).accept(type, 0);
            patch.accept(type);
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(zip.getPath(entry), writer.toByteArray());
        }
    }
}
