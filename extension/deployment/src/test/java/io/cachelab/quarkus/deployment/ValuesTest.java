package io.cachelab.quarkus.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cachelab.quarkus.encoding.Packed;
import io.cachelab.quarkus.encoding.Values;
import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
    private static final ObjectMapper MAPPER = Values.exactCopyOf(new ObjectMapper().findAndRegisterModules());

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    interface Tagged {}

    sealed interface Payment {}

    record Cash(BigDecimal amount) implements Payment {}

    record Page<T>(List<T> items, Page<T> next) {}

    record Account(String name, @JsonIgnore String role) {}

    static class Counted extends ArrayList<String> {
        long total;
    }

    static class Bean {
        private int count;

        public boolean isEmpty() {
            return count == 0;
        }
    }

    private static Values values(Type... declared) {
        return new Values(
                "test", MAPPER, Stream.of(declared).map(MAPPER::constructType).toList(), false);
    }

    private static Packed stored(Values values, Object value) throws IOException {
        return values.decode(values.encode(values.pack(value)));
    }

    static Stream<Object> results() {
        return Stream.of(
                1,
                1L,
                1.5f,
                Double.NaN,
                'c',
                "",
                "half \ud800",
                new BigDecimal("1.50"),
                DayOfWeek.MONDAY,
                new byte[] {1},
                new long[] {1},
                Instant.ofEpochSecond(1, 1),
                Duration.ofNanos(1),
                LocalDate.of(2030, 1, 2),
                OffsetDateTime.parse("2030-01-02T03:04:05+05:45"),
                ZonedDateTime.parse("2030-01-02T03:04+01:00[Africa/Lagos]"),
                Optional.empty(),
                Optional.of(1L),
                List.of(),
                Arrays.asList(null, 1L),
                Set.of(1L),
                Map.of(1L, List.of(new Cash(BigDecimal.TEN))),
                new Cash(null));
    }

    @ParameterizedTest
    @MethodSource("results")
    void comesBackAsItWentInWhateverWasDeclared(Object value) throws IOException {
        assertThat(stored(values(Object.class, Payment.class), value).open()).isEqualTo(value);
    }

    @Test
    void anotherReplicaReadsADeclaredGenericType() throws IOException {
        Type type = new TypeReference<Page<Cash>>() {}.getType();
        var page = new Page<>(List.of(new Cash(BigDecimal.ONE)), new Page<>(List.of(), null));
        byte[] bytes = values(type).encode(values(type).pack(page));

        assertThat(values(type).decode(bytes).open()).isEqualTo(page);
        assertThatThrownBy(() -> values(Cash.class).decode(bytes)).isInstanceOf(IOException.class);
    }

    @Test
    void anEntryIsAMissOnceASubtypeHasOtherFields(@TempDir Path releases) throws Exception {
        assertThat(typeIdOf(releases, "amount"))
                .isEqualTo(typeIdOf(releases, "amount"))
                .isNotEqualTo(typeIdOf(releases, "kobo"));
    }

    /** Compiles a release of a polymorphic type, and stores one of its values. */
    private static String typeIdOf(Path releases, String field) throws Exception {
        Path classes = Files.createTempDirectory(releases, field);
        Path source = Files.writeString(
                classes.resolve("Paid.java"),
                "public sealed interface Paid { record Cash(long " + field + ") implements Paid {} }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Class<?> paid = loader.loadClass("Paid");
            Class<?> cash = paid.getPermittedSubclasses()[0];
            ObjectMapper mapper = MAPPER.copy().addMixIn(paid, Tagged.class);
            mapper.registerSubtypes(cash);
            Values values = new Values("test", mapper, List.of(mapper.constructType(paid)), false);
            String stored = new String(
                    values.encode(values.pack(cash.getConstructor(long.class).newInstance(1L))), UTF_8);
            assertThat(stored).contains("@type");
            return stored.substring(0, stored.indexOf('{'));
        }
    }

    @Test
    void oneCallersChangeReachesNoOther() throws IOException {
        Bean bean = new Bean();
        bean.count = 1;
        Packed packed = stored(values(Bean.class), bean);

        ((Bean) packed.open()).count = 2;
        assertThat(((Bean) packed.open()).count).isEqualTo(1);
    }

    @Test
    void onlyWhatCannotChangeIsShared() throws IOException {
        Packed cash = stored(values(), new Cash(BigDecimal.ONE));
        Packed list = stored(values(), List.of(1));

        assertThat(cash.open()).isSameAs(cash.open());
        assertThat(list.open()).isNotSameAs(list.open());
    }

    @Test
    void whatWouldComeBackChangedIsServedButNotStored() {
        Set<String> descending = new TreeSet<>(Comparator.reverseOrder());
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Counted counted = new Counted();
        counted.total = 7;
        for (Object value :
                List.of(new Account("a", "admin"), Map.of("int", 1, "long", 1L), descending, anyCase, counted)) {
            Values values = values(Object.class);
            Packed packed = values.pack(value);

            assertThat(packed.open()).isSameAs(value);
            assertThatThrownBy(() -> values.encode(packed)).hasMessageContaining("'test'", "differs");
        }
    }
}
