package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cachelab.quarkus.encoding.Keys;
import io.cachelab.testkit.PackageRules;
import io.quarkus.cache.CompositeCacheKey;
import io.quarkus.cache.DefaultCacheKey;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeysTest {
    record Customer(Object id) {}

    record Order(Object id) {}

    record Secretive(String token) {
        @Override
        public String toString() {
            return "***";
        }
    }

    private static List<Object> different() {
        String lengthy = "x".repeat(10_000);
        return Arrays.asList(
                null,
                "null",
                "",
                " ",
                1,
                1L,
                "1",
                '1',
                (short) 1,
                (byte) 1,
                1.0,
                1.0f,
                "~L1",
                "~I1",
                "~null",
                true,
                "true",
                new BigDecimal("1.0"),
                new BigDecimal("1.00"),
                "a",
                "b",
                "a,b",
                "a,S1:b",
                "\ud800",
                "\ud801",
                "?",
                "\n",
                "é",
                lengthy + 1,
                lengthy + 2,
                new int[] {1},
                new long[] {1},
                new byte[] {1},
                new Integer[] {1},
                new int[] {1, 2},
                new int[] {12},
                List.of(1),
                Set.of(1),
                List.of(),
                Map.of(1, 2),
                Map.of(2, 1),
                Optional.of(1),
                Optional.empty(),
                new Customer(1),
                new Customer(1L),
                new Order(1),
                new Secretive("a"),
                new Secretive("b"),
                DayOfWeek.MONDAY,
                "MONDAY",
                LocalDate.of(2030, 1, 2),
                "2030-01-02",
                Timestamp.valueOf("2030-01-02 03:04:05.000001"),
                Timestamp.valueOf("2030-01-02 03:04:05.000002"),
                new DefaultCacheKey("a"));
    }

    private static List<String> keysOfEachAndEachPair() {
        List<String> keys = new ArrayList<>();
        for (Object first : different()) {
            keys.add(Keys.of(first));
            different().forEach(second -> keys.add(Keys.of(new CompositeCacheKey(first, second))));
        }
        return keys;
    }

    @Test
    void differentArgumentsNeverShareAKeyAndEqualOnesDo() {
        List<String> keys = keysOfEachAndEachPair();

        assertThat(keys.stream().map(key -> new String(key.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8)))
                .doesNotHaveDuplicates()
                .allMatch(key -> key.length() <= 201)
                .isEqualTo(keysOfEachAndEachPair());
    }

    @Test
    void aCollectionsClassAndASetsOrderDoNotMatter() {
        assertThat(Keys.of(new ArrayList<>(List.of(1)))).isEqualTo(Keys.of(List.of(1)));
        assertThat(Keys.of(new LinkedHashSet<>(List.of(1, 2)))).isEqualTo(Keys.of(new LinkedHashSet<>(List.of(2, 1))));
    }

    @Test
    void whatCannotBeToldApartIsRefused() {
        List<Object> circle = new ArrayList<>();
        circle.add(circle);
        Runnable lambda = () -> {};

        for (Object key : List.of(new Object(), circle, lambda, new Customer(new StringBuilder()))) {
            assertThatThrownBy(() -> Keys.of(key)).hasMessageContaining("cannot be part of a cache key");
        }
    }

    @Test
    void packagesFormNoCycles() {
        PackageRules.assertNoCycles("io.cachelab.quarkus");
    }
}
