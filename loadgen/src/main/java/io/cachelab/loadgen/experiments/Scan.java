package io.cachelab.loadgen.experiments;

import static io.cachelab.loadgen.experiment.Metric.FAILED;
import static io.cachelab.loadgen.experiment.Metric.HIT_PERCENT;
import static io.cachelab.loadgen.experiment.Metric.P50;
import static io.cachelab.loadgen.experiment.Metric.QUERIES;

import io.cachelab.loadgen.experiment.Arm;
import io.cachelab.loadgen.experiment.Bench;
import io.cachelab.loadgen.experiment.Experiment;
import io.cachelab.loadgen.experiment.Findings;
import io.cachelab.loadgen.experiment.Pace;
import io.cachelab.loadgen.load.Plan;
import io.cachelab.loadgen.results.Claim;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A hot set, then a scan of twice what Redis holds, then the hot set again. */
final class Scan implements Experiment {
    private static final String LRU = "allkeys-lru";
    private static final String LFU = "allkeys-lfu";
    private static final String BYPASS = "allkeys-lru, scan uncached";
    private static final String CACHED = "/cached?ttl=300&size=60000";
    private static final int HOT_KEYS = 300;
    private static final int COLD_KEYS = 2500;
    private static final Duration AT_MOST = Duration.ofMinutes(2);

    @Override
    public String name() {
        return "scan";
    }

    @Override
    public String question() {
        return "Does one pass over cold keys push out the hot ones?";
    }

    @Override
    public List<Arm> arms(Pace pace) {
        return List.of(arm(LRU, LRU, CACHED), arm(LFU, LFU, CACHED), arm(BYPASS, LRU, "/uncached?size=60000"));
    }

    private static Arm arm(String name, String policy, String scanned) {
        return new Arm(name, Duration.ofSeconds(7), bench -> {
            bench.lab().redis().setConfig(Map.of("maxmemory-policy", policy));
            bench.run(passes(bench, CACHED + "&key=hot", HOT_KEYS, 20));
            bench.run(passes(bench, scanned + "&key=cold", COLD_KEYS, 1));
            bench.lab().resetStats();
            return bench.measure(passes(bench, CACHED + "&key=hot", HOT_KEYS, 1))
                    .describedAs("300 keys of 60 kB read 20 times; 2,500 others read once through " + scanned
                            + "; the 300 read once more");
        });
    }

    private static Plan passes(Bench bench, String prefix, int keys, int passes) {
        AtomicInteger sent = new AtomicInteger();
        return bench.load(prefix, 32, AT_MOST)
                .withTargets(() -> sent.get() < keys * passes ? prefix + sent.getAndIncrement() % keys : null);
    }

    @Override
    public void judge(Findings found) {
        found.answer(
                "After the scan, LRU has kept %s%% of the hot set, LFU %s%%, and LRU with the scan routed past the cache %s%%.",
                found.of(LRU, HIT_PERCENT), found.of(LFU, HIT_PERCENT), found.of(BYPASS, HIT_PERCENT));
        found.table("arm", HIT_PERCENT, QUERIES, P50, FAILED);
        for (String arm : List.of(LFU, BYPASS)) {
            found.claim(Claim.atLeast(
                    arm + " keeps at least 10 points more than LRU",
                    found.of(arm, HIT_PERCENT).with(found.of(LRU, HIT_PERCENT), (a, b) -> a - b),
                    10,
                    " points"));
        }
        found.bars("The hot set, still cached after the scan", HIT_PERCENT);
    }
}
