package io.cachelab.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.cachelab.cache.internal.entry.Jitter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class PolicyTest {
    @Test
    void aBadSettingIsNamed() {
        Policy policy = Policy.SAFE;
        Map<String, ThrowingCallable> bad = Map.of(
                "ttl", () -> policy.withTtl(Duration.ofNanos(999_999)),
                "absentTtl", () -> policy.withAbsentTtl(Duration.ofNanos(-1)),
                "stale", () -> policy.withStale(Duration.ofSeconds(Long.MAX_VALUE)),
                "jitter", () -> policy.withJitter(Double.NaN),
                "ahead", () -> policy.withAhead(1.1),
                "copies", () -> policy.withCopies(33),
                "tags", () -> policy.withTags(Collections.nCopies(33, "t")),
                "tag", () -> policy.withTags(List.of("t".repeat(4097))));
        bad.forEach((name, change) ->
                assertThatIllegalArgumentException().isThrownBy(change).withMessageStartingWith(name + " must"));
    }

    @Test
    void jitterSpreadsATtlEvenlyAndNeverToZero() {
        Duration minute = Duration.ofSeconds(60);
        assertThat(Jitter.millis(minute, 0.1, 0)).isEqualTo(54_000);
        assertThat(Jitter.millis(minute, 0.1, 0.5)).isEqualTo(60_000);
        assertThat(Jitter.millis(minute, 0.1, 1)).isEqualTo(66_000);
        assertThat(Jitter.millis(minute, 1, 0)).isEqualTo(1);
    }
}
