package io.cachelab.cache.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.cache.internal.redis.Slots;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopiesTest {
    @Test
    void eightCopiesPutNoMoreThanThreeOnAnyOfThreeShards() {
        for (int key = 0; key < 100; key++) {
            String name = "k" + key;
            var perShard = IntStream.range(0, 8)
                    .mapToObj(copy -> Slots.of(Copies.oneName("test#copy:", name, 8, (copy + 0.5) / 8)))
                    .collect(Collectors.groupingBy(slot -> slot * 3 / Slots.COUNT, Collectors.counting()));
            assertThat(perShard.values()).containsExactlyInAnyOrder(3L, 3L, 2L);
        }
    }
}
