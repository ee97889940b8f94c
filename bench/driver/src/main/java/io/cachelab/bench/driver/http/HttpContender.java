package io.cachelab.bench.driver.http;

import io.cachelab.bench.driver.workload.BenchRun;
import java.util.List;

/** A contender's endpoint. {@code service} is its folder under bench/. */
record HttpContender(String name, String service, String path) {
    /** Its replies are constants, one for each size. */
    static final String WITHOUT_CACHE = "service";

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

    void requireRightAnswers(BenchRun bench, String key) {
        AnswerCheck check = new AnswerCheck(name, throughNginx(bench));
        if (service.equals(WITHOUT_CACHE)) {
            check.requireItemOf(key);
        } else {
            check.requireEachKeysOwnItem(key);
        }
    }

    static List<String> names(List<HttpContender> contenders) {
        return contenders.stream().map(HttpContender::name).toList();
    }
}
