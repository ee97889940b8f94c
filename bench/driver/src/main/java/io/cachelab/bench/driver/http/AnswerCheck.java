package io.cachelab.bench.driver.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.bench.service.Item;
import io.cachelab.loadgen.cli.RunFailed;
import io.cachelab.loadgen.lab.Http;
import io.cachelab.simulator.input.Excerpt;
import java.util.List;

/** A fast wrong answer is no result. */
record AnswerCheck(String contender, String url) {
    private static final String OTHER_KEY = "k1";

    /** Two keys, because a cache that mixes them up is right about the first. Each twice, for a miss and a hit. */
    void requireEachKeysOwnItem(String key) {
        List.of(key, OTHER_KEY, key, OTHER_KEY).forEach(this::requireItemOf);
    }

    void requireItemOf(String key) {
        JsonNode json = Http.get(url + "?key=" + key);
        Item answer = new Item(json.path("key").asText(), json.path("text").asText());
        if (!answer.equals(Item.of(key))) {
            throw new RunFailed(contender + " gave a wrong answer for " + key + ": " + Excerpt.quoted(json.toString()));
        }
    }
}
