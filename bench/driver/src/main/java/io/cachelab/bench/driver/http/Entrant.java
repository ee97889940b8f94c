package io.cachelab.bench.driver.http;

import io.cachelab.bench.driver.race.Field;
import io.cachelab.bench.service.Item;
import io.cachelab.loadgen.cli.RunFailed;
import io.cachelab.loadgen.lab.Http;
import io.cachelab.simulator.input.Excerpt;
import java.util.List;

/** A contender's endpoint. {@code service} is its folder under bench. */
record Entrant(String name, String service, String path) {
    String throughNginx(Field field) {
        return field.service(service).nginx() + path;
    }

    List<String> straight(Field field) {
        return field.service(service).replicas().stream()
                .map(replica -> replica + path)
                .toList();
    }

    long queries(Field field) {
        return field.service(service).queries();
    }

    /** A fast wrong answer is no result. */
    void requireRightAnswer(Field field, String key) {
        String text = Http.get(throughNginx(field) + "?key=" + key).path("text").asText();
        if (!text.equals(Item.of(key).text())) {
            throw new RunFailed(name + " gave a wrong answer for " + key + ": " + Excerpt.quoted(text));
        }
    }

    static List<String> names(List<Entrant> entrants) {
        return entrants.stream().map(Entrant::name).toList();
    }
}
