package io.cachelab.cache.internal.near;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ExpiryClockTest {
    private long nanos;

    @Test
    void answersAsTheClockWouldAndReadsItLess() {
        AtomicInteger readings = new AtomicInteger();
        ExpiryClock deadlines = new ExpiryClock(() -> {
            readings.incrementAndGet();
            return Instant.ofEpochSecond(0, nanos);
        });
        Random random = new Random(1);
        for (int i = 0; i < 10_000; i++) {
            nanos += random.nextInt(100_000);
            long now = nanos / 1_000_000;
            long deadline = now - 2 + random.nextInt(20);

            assertThat(deadlines.hasPassed(deadline, nanos)).isEqualTo(deadline <= now);
        }
        assertThat(readings).hasValueLessThan(5000);
    }
}
