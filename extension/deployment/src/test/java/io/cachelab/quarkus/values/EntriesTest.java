package io.cachelab.quarkus.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.cachelab.quarkus.values.Model.Cash;
import io.cachelab.quarkus.values.Model.Item;
import io.cachelab.quarkus.values.Model.Pair;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which entries a process reads: those of its own release, and no others. */
class EntriesTest {
    @TempDir
    Path releases;

    record Order(Map<String, List<? extends Model.Payment>[]> payments) {}

    private static byte[] entry(Values values, Object value) throws IOException {
        return values.encode(values.pack(value));
    }

    @Test
    void aReplicaReadsWhatTheFieldsOfAKnownClassLeadTo() throws IOException {
        byte[] entry = entry(new Values(List.of(Order.class), false), new Cash(BigDecimal.ONE));

        assertThat(new Values(List.of(Order.class), false).decode(entry).open()).isEqualTo(new Cash(BigDecimal.ONE));
    }

    @Test
    void anUndeclaredClassIsReadOnlyOnceThisProcessHasPackedOne() throws IOException {
        byte[] entry = entry(new Values(List.of(), false), List.of(new Cash(BigDecimal.ONE)));
        Values reader = new Values(List.of(), false);

        assertThatThrownBy(() -> reader.decode(entry)).isInstanceOf(IOException.class);
        reader.pack(new Cash(BigDecimal.TEN));
        assertThat(reader.decode(entry).open()).isEqualTo(List.of(new Cash(BigDecimal.ONE)));
    }

    @Test
    void theOrderInWhichClassesWereMetPlaysNoPart() throws IOException {
        Values one = new Values(List.of(Pair.class, Item.class), false);
        Values other = new Values(List.of(Item.class, Pair.class), false);
        Stream.of(new Cash(null), Model.Status.OPEN).forEach(one::pack);
        Stream.of(Model.Status.OPEN, new Cash(null)).forEach(other::pack);
        Pair value = new Pair(new Cash(null), Model.Status.CLOSED);

        assertThat(entry(one, value)).isEqualTo(entry(other, value));
    }

    @Test
    void anEntryIsAMissOnceTheMethodReturnsAnotherType() throws IOException {
        byte[] entry = entry(new Values(List.of(List.class, Long.class), false), List.of(1L));

        assertThatThrownBy(() -> new Values(List.of(List.class, String.class), false).decode(entry))
                .isInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class Part { long amount; }               | class Part { long kobo; }
            class Part { long amount; }               | class Part { double amount; }
            class Part { long amount; }               | class Part { long amount; transient int tax; }
            class Part { java.util.List<Long> ids; }  | class Part { java.util.List<String> ids; }
            class Part extends Base {} class Base {}  | class Part extends Base {} class Base { int id; }
            class Part { E e = E.A; } enum E { A, B } | class Part { E e = E.A; } enum E { B, A }
            record Part(int a) { Part() { this(1); } } | record Part(int b) { Part() { this(1); } }
            """)
    void anEntryIsAMissOnceAClassInItHasAnotherShape(String before, String after) throws Exception {
        Class<?> old = release(before);
        byte[] entry = entry(valuesOf(old), instanceOf(old));

        assertThat(valuesOf(release(before)).decode(entry).open().getClass().getName())
                .isEqualTo("Result");
        assertThatThrownBy(() -> valuesOf(release(after)).decode(entry)).isInstanceOf(IOException.class);
    }

    @Test
    void fieldsThatChangePlacesKeepTheirValues() throws Exception {
        Class<?> old = release("record Part(int a, int b) { Part() { this(1, 2); } }");
        Class<?> next = release("record Part(int b, int a) { Part() { this(0, 0); } }");

        assertThat(valuesOf(next).decode(entry(valuesOf(old), instanceOf(old))).open())
                .hasToString("Part[b=2, a=1]");
    }

    @Test
    void aReleasesClassesCanBeUnloaded() throws Exception {
        WeakReference<ClassLoader> loader = useOnce();

        await().until(() -> {
            System.gc();
            return loader.get() == null;
        });
    }

    private WeakReference<ClassLoader> useOnce() throws Exception {
        Class<?> type = release("class Part { Object e = E.A, r = new R(1); } enum E { A } record R(int a) {}");
        Values values = valuesOf(type);
        assertThat(values.decode(entry(values, instanceOf(type))).open()).isInstanceOf(type);
        return new WeakReference<>(type.getClassLoader());
    }

    /** The seal stops all of these, so each is also tried with a seal that fits. */
    @Test
    void damagedBytesAreRefusedOrHarmless() throws IOException {
        Values values = new Values(Model.CLASSES, false);
        Seal seal = new Seal(Model.CLASSES);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] entry = entry(values, round % 2 == 0 ? Graphs.generate(round, false) : Samples.scalars());
            byte[] damaged = Arrays.copyOf(entry, entry.length - (round % 5 == 0 ? 1 : 0));
            int place = Seal.LENGTH + random.nextInt(damaged.length - Seal.LENGTH);
            // A count of about two billion, wherever it lands on one.
            byte[] huge = {-16, -1, -1, -1, 7};
            System.arraycopy(huge, 0, damaged, place, Math.min(huge.length, damaged.length - place));
            damaged[place] = (byte) (entry[place] == huge[0] ? -15 : huge[0]);

            assertThatThrownBy(() -> values.decode(damaged)).isInstanceOf(IOException.class);
            try {
                values.decode(seal.applyTo(damaged));
            } catch (IOException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(2000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "abcd", "0123456789abcdef{\"json\":\"of an earlier release\"}"})
    void garbageIsRefused(String garbage) {
        assertThatThrownBy(() -> new Values(List.of(), false).decode(garbage.getBytes(StandardCharsets.UTF_8)))
                .isInstanceOf(IOException.class);
    }

    private static Values valuesOf(Class<?> type) {
        return new Values(List.of(type), false);
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor().newInstance();
    }

    /** Compiles a result that holds the given class Part, into a class loader of its own. */
    private Class<?> release(String part) throws Exception {
        Path classes = Files.createTempDirectory(releases, "release");
        Path source = Files.writeString(
                classes.resolve("Result.java"),
                "public class Result { Part part = new Part(); public String toString() { return part.toString(); } } "
                        + part);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classes.toString(), source.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}).loadClass("Result");
    }
}
