package io.cachelab.cache.internal.near;

import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Compares expiry times with the wall clock, for a caller who has just read the monotonic one. Reading a clock is a
 * third of a near hit, so one reading answers for a millisecond about whatever expires after that. Any thread may ask.
 */
public final class ExpiryClock {
    private static final long REUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private record Reading(long goodUntilNanos, long latestMillis) {}

    private final InstantSource clock;
    private volatile @Nullable Reading last;

    public ExpiryClock(InstantSource clock) {
        this.clock = clock;
    }

    public boolean hasPassed(long deadlineMillis, long nanos) {
        Reading reading = last;
        if (reading != null && nanos - reading.goodUntilNanos() < 0) {
            return deadlineMillis <= reading.latestMillis() && deadlineMillis <= clock.millis();
        }
        long now = clock.millis();
        last = new Reading(nanos + REUSE_NANOS, now + 1);
        return deadlineMillis <= now;
    }
}
