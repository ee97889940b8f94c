package io.cachelab.loadgen.stats;

import io.cachelab.loadgen.cli.BadInput;
import io.cachelab.loadgen.cli.Interruption;
import io.cachelab.loadgen.cli.Json;
import io.cachelab.loadgen.cli.Pause;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.lab.Lab;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tools/cache-stats.sh}. */
@Command(name = "stats", description = "Shows each replica's counters and their totals. Exits 1 if a part is silent.")
public final class StatsCommand implements Callable<Integer> {
    private static final int LINES_PER_HEADER = 20;

    @Parameters(arity = "0..1", paramLabel = "reset", description = "Zero the counters first.")
    private @Nullable String action;

    @Option(names = "--json", description = "Print JSON; with --watch, one object a line.")
    private boolean json;

    @Option(names = "--watch", description = "Print rates each second, until Ctrl-C.")
    private boolean watch;

    @Override
    public Integer call() {
        if (action != null && !action.equals("reset")) {
            throw new BadInput("Unknown action '" + action + "'. The only one is reset.");
        }
        Lab lab = Lab.fromEnvironment();
        StatsSnapshot snapshot = StatsSnapshot.of(lab, action != null);
        if (watch) {
            watch(lab, snapshot);
            return 0;
        }
        if (json) {
            Json.print(snapshot);
        } else {
            System.out.print(snapshot.text());
        }
        snapshot.silent().forEach(Progress::say);
        return snapshot.silent().isEmpty() ? 0 : 1;
    }

    private void watch(Lab lab, StatsSnapshot first) {
        StatsSnapshot before = first;
        long then = System.nanoTime();
        for (int line = 0; !Interruption.requested() && !System.out.checkError(); line++) {
            Pause.of(Duration.ofSeconds(1));
            StatsSnapshot after = StatsSnapshot.of(lab, false);
            long now = System.nanoTime();
            StatsRates rates = StatsRates.between(before, after, (now - then) / 1e9);
            if (!json && line % LINES_PER_HEADER == 0) {
                System.out.println(StatsRates.HEADER);
            }
            System.out.println(json ? Json.MAPPER.valueToTree(rates).toString() : rates.text());
            after.silent().forEach(Progress::say);
            before = after;
            then = now;
        }
    }
}
