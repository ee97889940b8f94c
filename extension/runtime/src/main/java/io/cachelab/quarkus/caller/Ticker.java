package io.cachelab.quarkus.caller;

import jakarta.inject.Singleton;

/** The monotonic clock on which the beginning of a session is compared with invalidations. */
@Singleton
public class Ticker {
    public long nanos() {
        return System.nanoTime();
    }
}
