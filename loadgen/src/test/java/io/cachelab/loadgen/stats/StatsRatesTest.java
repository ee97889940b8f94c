package io.cachelab.loadgen.stats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.loadgen.cli.Json;
import io.cachelab.loadgen.lab.StatsTotals;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatsRatesTest {
    private static JsonNode replica(String name, long hits, long misses, double waitMs) {
        return Json.MAPPER.valueToTree(Map.of(
                "instance",
                name,
                "totalRequests",
                hits + misses,
                "cacheHits",
                hits,
                "cacheMisses",
                misses,
                "dbQueries",
                misses,
                "dbAvgWaitMs",
                waitMs,
                "dbMaxQueueDepth",
                misses));
    }

    private static StatsSnapshot snapshot(JsonNode... replicas) {
        return new StatsSnapshot(List.of(replicas), new StatsTotals(List.of(replicas)).json(), null, List.of());
    }

    @Test
    void totalsWeightTheirMeans() {
        StatsTotals total = new StatsTotals(
                List.of(replica("busy", 891, 99, 100), replica("idle", 9, 1, 0), replica("unused", 0, 0, 0)));

        assertThat(total.get("dbAvgWaitMs")).isEqualTo(99);
        assertThat(total.get("hitRatio")).isEqualTo(0.9);
        assertThat(total.get("queriesPerRequest")).isEqualTo(0.1);
        assertThat(total.count("dbMaxQueueDepth")).isEqualTo(99);
    }

    @Test
    void aResetOrAReplicaComingBackMakesNoSpike() {
        StatsSnapshot before = snapshot(replica("steady", 100, 0, 0), replica("reset", 5000, 50, 0));
        StatsSnapshot after =
                snapshot(replica("steady", 260, 0, 0), replica("reset", 20, 20, 0), replica("back", 9000, 0, 0));
        StatsRates rates = StatsRates.between(before, after, 2);

        assertThat(rates.requests()).isEqualTo(100);
        assertThat(rates.hitPercent()).isEqualTo(90);
    }
}
