package io.cachelab.loadgen.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cachelab.loadgen.cli.Json;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.cli.Terminal;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tools/lab load}. */
@Command(
        name = "load",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Puts load on any HTTP/1.1 server and measures it.")
public final class LoadCommand implements Callable<Integer> {
    @Mixin
    private LoadOptions options;

    @Mixin
    private Thresholds thresholds;

    @Option(names = "--hdr-log", paramLabel = "FILE", description = "Write the latencies as an HdrHistogram log.")
    private @Nullable Path log;

    @Option(names = "--merge", arity = "1..*", paramLabel = "FILE", description = "Make no load: add up such logs.")
    private List<Path> merged = new ArrayList<>();

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public Integer call() {
        if (!merged.isEmpty()) {
            printMerged(HistogramLog.merge(merged));
            return 0;
        }
        thresholds.validate();
        LoadPlan plan = options.plan();
        try (TraceReplay replay = options.replay(plan.server().endpoint())) {
            if (replay == null) {
                return report(run(plan));
            }
            int status = report(run(plan.withTargets(replay)));
            replay.notes().forEach(Progress::say);
            replay.requireSound();
            return status;
        }
    }

    private int report(LoadResult result) {
        Progress.clear();
        if (json) {
            Json.print(Json.MAPPER.<ObjectNode>valueToTree(result).put("keySpace", options.keySpace()));
        } else {
            print(result);
        }
        result.notes().forEach(Progress::say);
        List<String> broken = thresholds.brokenBy(result);
        broken.forEach(Progress::say);
        return broken.isEmpty() && !result.interrupted() ? 0 : 1;
    }

    private LoadResult run(LoadPlan plan) {
        try (HistogramLog file = log == null ? null : new HistogramLog(log, InstantSource.system(), plan.warmup());
                Load load = file == null ? new Load(plan) : new Load(plan, file)) {
            return load.await(() -> Progress.show(progress(load.lastStep(), plan)));
        }
    }

    private String progress(LoadResult.@Nullable Row step, LoadPlan plan) {
        if (step == null) {
            return plan.warmup().isZero() ? "Starting" : "Warming up";
        }
        return "%.0f%s s: %s requests/s, %d errors, p99 %s ms"
                .formatted(
                        step.second(),
                        options.endsWithTheTrace()
                                ? ""
                                : " of " + plan.duration().toSeconds(),
                        Terminal.number((double) step.requests()),
                        step.errors(),
                        Terminal.number(step.p99Ms()));
    }

    private static void print(LoadResult result) {
        System.out.printf(
                Locale.ROOT,
                "%s, %d connections, %s s%s%n",
                Terminal.safe(result.url()),
                result.connections(),
                Terminal.number(result.durationSec()),
                result.interrupted() ? " (interrupted)" : "");
        System.out.printf(
                Locale.ROOT,
                "Requests     %,d, of which %,d errors (%,d timeouts); %,d retries%n",
                result.requests(),
                result.errors(),
                result.timeouts(),
                result.retries());
        System.out.println("Throughput   " + Terminal.number(result.throughputRps()) + " a second");
        System.out.println("Latency ms   " + result.latencyMs());
        if (result.errors() > result.timeouts()) {
            System.out.println("Failures ms  " + result.failedLatencyMs());
        }
        result.statusCodes()
                .forEach((status, count) -> System.out.printf(Locale.ROOT, "Status %d   %,d%n", status, count));
        result.failures()
                .forEach((cause, count) ->
                        System.out.printf(Locale.ROOT, "No answer    %,d: %s%n", count, Terminal.safe(cause)));
    }

    private void printMerged(Histogram all) {
        if (json) {
            Json.print(new TreeMap<>(Map.of("requests", all.getTotalCount(), "latencyMs", LatencySummary.of(all))));
        } else {
            System.out.printf(
                    Locale.ROOT, "Requests     %,d%nLatency ms   %s%n", all.getTotalCount(), LatencySummary.of(all));
        }
    }
}
