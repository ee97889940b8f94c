package io.cachelab.loadgen.lab;

import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.loadgen.cli.Pause;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.cli.RunFailed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where the lab is. tools/lab and Compose say so through the environment. */
public record Lab(String lb, List<Replica> replicas, LabRedis redis) {
    private static final Duration DRAIN = Duration.ofSeconds(40);

    public static Lab fromEnvironment() {
        String lb = System.getenv("LAB_LB");
        String replicas = System.getenv("LAB_REPLICAS");
        String redis = System.getenv("LAB_REDIS_URL");
        if (lb == null || replicas == null || redis == null) {
            throw new RunFailed("The lab is not up. Run: tools/lab up");
        }
        return new Lab(
                lb,
                Stream.of(replicas.split(","))
                        .map(pair -> pair.split("=", 2))
                        .map(pair -> new Replica(pair[0], pair[1]))
                        .toList(),
                new LabRedis(redis));
    }

    public StatsTotals totals() {
        return new StatsTotals(replicas.stream().map(Replica::stats).toList());
    }

    public void resetStats() {
        replicas.forEach(Replica::resetStats);
    }

    public void setDatabase(Map<String, Number> settings) {
        replicas.forEach(replica -> replica.setDatabase(settings));
    }

    /** Waits until no request or query is under way, so that the counters are final. */
    public StatsTotals awaitIdle() {
        if (!Pause.until(this::isIdle, DRAIN)) {
            throw new RunFailed("The lab is still busy after " + DRAIN.toSeconds() + " s. Is other load running?");
        }
        return totals();
    }

    private boolean isIdle() {
        StatsTotals now = totals();
        return now.count("inFlight") + now.count("dbQueueDepth") + now.count("dbActive") == 0;
    }

    /** Returns what puts the databases' and Redis's present settings back. Each is tried even if another fails. */
    public Runnable rememberSettings() {
        List<Runnable> steps = new ArrayList<>();
        for (Replica replica : replicas) {
            JsonNode settings = replica.database();
            steps.add(() -> replica.setDatabase(settings));
        }
        Map<String, String> config = redis.config("maxmemory", "maxmemory-policy");
        steps.add(() -> redis.setConfig(config));
        return () -> steps.forEach(step -> {
            try {
                step.run();
            } catch (RunFailed e) {
                Progress.say("A setting could not be put back: " + e.getMessage());
            }
        });
    }
}
