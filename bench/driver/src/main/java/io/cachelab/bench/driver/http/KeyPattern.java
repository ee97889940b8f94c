package io.cachelab.bench.driver.http;

import io.cachelab.bench.service.Item;
import io.cachelab.loadgen.load.LoadPlan;
import java.time.Duration;

/** Which keys are asked for. The service decides a value's size by its key. */
public enum KeyPattern {
    HOT("one hot key of 100 B", "k0"),
    LARGE("one hot key of 100 kB", Item.LARGE_KEY),
    ZIPF("10,000 keys of 100 B, Zipf with exponent 1", "k0");

    static final int COUNT = 10_000;

    final String description;
    final String first;

    KeyPattern(String description, String first) {
        this.description = description;
        this.first = first;
    }

    LoadPlan plan(String url, int connections, Duration duration, long seed) {
        LoadPlan plan = LoadPlan.of(url + "?key=" + first, connections, duration);
        return this == ZIPF ? plan.withKeys(COUNT, 1, seed) : plan;
    }
}
