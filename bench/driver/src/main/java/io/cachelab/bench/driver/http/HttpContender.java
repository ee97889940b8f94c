package io.cachelab.bench.driver.http;

import io.cachelab.bench.driver.workload.BenchRun;
import io.cachelab.bench.service.Item;
import io.cachelab.loadgen.cli.RunFailed;
import io.cachelab.loadgen.lab.Http;
import io.cachelab.simulator.input.Excerpt;
import java.util.List;

/** A contender's endpoint. {@code service} is its folder under bench. */
record HttpContender(String name, String service, String path) {
    String throughNginx(BenchRun bench) {
        return bench.service(service).nginx() + path;
    }

    List<String> straight(BenchRun bench) {
        return bench.service(service).replicas().stream()
                .map(replica -> replica + path)
                .toList();
    }

    long queries(BenchRun bench) {
        return bench.service(service).queries();
    }

    /** A fast wrong answer is no result. */
    void requireRightAnswer(BenchRun bench, String key) {
        String text = Http.get(throughNginx(bench) + "?key=" + key).path("text").asText();
        if (!text.equals(Item.of(key).text())) {
            throw new RunFailed(name + " gave a wrong answer for " + key + ": " + Excerpt.quoted(text));
        }
    }

    static List<String> names(List<HttpContender> contenders) {
        return contenders.stream().map(HttpContender::name).toList();
    }
}
