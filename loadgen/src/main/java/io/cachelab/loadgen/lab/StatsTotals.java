package io.cachelab.loadgen.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cachelab.loadgen.cli.Json;
import java.util.List;

/** Several replicas' /stats as one. */
public final class StatsTotals {
    private final ObjectNode json = Json.MAPPER.createObjectNode().put("instance", "total");

    /** Means are weighted by what they are means of: an idle replica must not halve the wait. */
    public StatsTotals(List<JsonNode> replicas) {
        double waitMillis = 0;
        long deepestQueue = 0;
        for (JsonNode stats : replicas) {
            stats.properties().stream()
                    .filter(field -> field.getValue().isNumber())
                    .forEach(field -> json.put(
                            field.getKey(),
                            count(field.getKey()) + field.getValue().asLong()));
            waitMillis += stats.path("dbAvgWaitMs").asDouble()
                    * stats.path("dbQueries").asDouble();
            deepestQueue = Math.max(deepestQueue, stats.path("dbMaxQueueDepth").asLong());
        }
        json.put("hitRatio", get("cacheHits") / Math.max(1, count("cacheHits") + count("cacheMisses")));
        json.put("dbMaxQueueDepth", deepestQueue);
        json.put("dbAvgWaitMs", waitMillis / Math.max(1, count("dbQueries")));
        json.put("queriesPerRequest", get("dbQueries") / Math.max(1, count("totalRequests")));
    }

    public double get(String field) {
        return json.path(field).asDouble();
    }

    public long count(String field) {
        return json.path(field).asLong();
    }

    public JsonNode json() {
        return json;
    }
}
