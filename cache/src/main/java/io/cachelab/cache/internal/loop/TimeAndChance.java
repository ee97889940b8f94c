package io.cachelab.cache.internal.loop;

import java.time.InstantSource;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;

/**
 * What tests replace.
 *
 * @param clock decides when values expire
 * @param nanos a monotonic clock, for heartbeats and waits
 * @param random from 0 to 1, for jitter and the choice of a copy
 * @param firstToken where this engine's tokens start; must be random among engines
 */
public record TimeAndChance(InstantSource clock, LongSupplier nanos, DoubleSupplier random, long firstToken) {
    public static TimeAndChance real() {
        UUID seed = UUID.randomUUID();
        long bits = seed.getMostSignificantBits() ^ seed.getLeastSignificantBits();
        return new TimeAndChance(
                InstantSource.system(),
                System::nanoTime,
                () -> ThreadLocalRandom.current().nextDouble(),
                bits);
    }
}
