package io.cachelab.loadgen.experiment.runner;

import java.time.Duration;

/** Whether to run for the full time, or for the least that still shows the effect. */
public enum Pace {
    FULL,
    QUICK;

    public Duration seconds(int full, int quick) {
        return Duration.ofSeconds(this == FULL ? full : quick);
    }
}
