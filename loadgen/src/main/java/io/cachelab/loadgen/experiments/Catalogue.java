package io.cachelab.loadgen.experiments;

import io.cachelab.loadgen.cli.BadInput;
import io.cachelab.loadgen.experiment.Experiment;
import java.util.List;
import java.util.stream.Collectors;

/** Every experiment, in the order in which {@code all} runs them. */
final class Catalogue {
    private Catalogue() {}

    static List<Experiment> all() {
        return List.of(
                new HotCache(),
                new Herd(),
                new WorkingSet(),
                new Jitter(),
                new Eviction(),
                new Scan(),
                new Sizing(),
                new Outage(),
                new Near(),
                new Warming(),
                new Meltdown(),
                new HotKey(),
                new Invalidation(),
                new Keys(),
                new WriteBehind());
    }

    static Experiment named(String name) {
        return all().stream()
                .filter(experiment -> experiment.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInput("There is no experiment '" + name + "'. There are: "
                        + all().stream().map(Experiment::name).collect(Collectors.joining(", "))));
    }
}
