package io.cachelab.loadgen.load;

import io.cachelab.loadgen.cli.BadInput;
import io.cachelab.loadgen.cli.Terminal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Limits that make a run fail, for use in a build. */
final class Thresholds {
    @Option(names = "--max-p99", paramLabel = "MS", description = "Exit 1 if p99 is above this.")
    private double maxP99 = Double.POSITIVE_INFINITY;

    @Option(names = "--max-errors", paramLabel = "PERCENT", description = "Exit 1 if more requests than this fail.")
    private double maxErrors = 100;

    @Option(names = "--min-rps", paramLabel = "RPS", description = "Exit 1 if the throughput is below this.")
    private double minRps;

    void validate() {
        BadInput.requireRange("--max-p99", maxP99, 0, Double.POSITIVE_INFINITY);
        BadInput.requireRange("--max-errors", maxErrors, 0, 100);
        BadInput.requireRange("--min-rps", minRps, 0, Double.POSITIVE_INFINITY);
    }

    List<String> brokenBy(LoadResult result) {
        List<String> broken = new ArrayList<>();
        double errors = 100.0 * result.errors() / Math.max(1, result.requests());
        if (result.statusCodes().isEmpty()) {
            broken.add("No request was answered in the measured time");
        }
        if (result.latencyMs().p99() > maxP99) {
            broken.add("p99 is " + Terminal.number(result.latencyMs().p99()) + " ms, above --max-p99");
        }
        if (errors > maxErrors) {
            broken.add(Terminal.number(errors) + "% of the requests failed, above --max-errors");
        }
        if (result.throughputRps() < minRps) {
            broken.add("The throughput is " + Terminal.number(result.throughputRps()) + " a second, below --min-rps");
        }
        return broken;
    }
}
