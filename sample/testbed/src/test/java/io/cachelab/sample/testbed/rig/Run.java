package io.cachelab.sample.testbed.rig;

import io.cachelab.sample.testbed.Outcome;
import java.time.Duration;
import java.util.List;

/** What the steps of one script did. */
public record Run(List<Outcome> steps) {
    public Outcome last() {
        return steps.get(steps.size() - 1);
    }

    /** The first step of this name. */
    public Outcome step(String name) {
        return all(name).get(0);
    }

    public List<Outcome> all(String name) {
        return steps.stream()
                .filter(each -> (each.step() + " ").startsWith(name + " "))
                .toList();
    }

    public Duration took() {
        return Duration.ofNanos(last().ended() - steps.get(0).began());
    }
}
