package io.cachelab.labtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.loadgen.lab.Http;
import io.cachelab.loadgen.lab.Lab;
import io.cachelab.loadgen.load.LoadResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The lab on a Redis Cluster. */
class ClusterTest {
    private static final String HOT = "/cached?key=hot&ttl=300&flight=cluster&near=true&tag=a&tag=b&copies=4";

    @Test
    void survivesAFailoverAndLeavesNothingRunning() {
        List<Long> pids;
        try (TestLab lab = new TestLab()) {
            lab.run("up", "--native", "--cluster", "--no-shop").succeeded();
            Lab parts = lab.parts();
            lab.awaitCaching();
            await().until(
                            () -> parts.redis()
                                    .onPrimaries(
                                            node -> node.info("replication").contains("state=online")),
                            List.of(true, true, true)::equals);
            assertInvalidationReachesEveryReplica(lab, parts);
            pids = lab.status().findValues("pid").stream().map(JsonNode::asLong).toList();

            long primary = lab.status().at("/redis/0/pid").asLong();
            LoadResult result = lab.underLoad("/cached?ttl=2&flight=cluster", 20, () -> {
                Shell.signal("KILL", primary);
                await().until(
                                () -> parts.redis()
                                        .onPrimaries(node -> node.clusterInfo().contains("cluster_slots_ok:16384")
                                                && node.clusterNodes().contains("master,fail ")),
                                List.of(true, true, true)::equals);
                lab.awaitCaching();
            });

            assertThat(result.errors()).isZero();
            assertInvalidationReachesEveryReplica(lab, parts);
        }
        assertThat(pids)
                .hasSize(9)
                .allSatisfy(pid -> assertThat(ProcessHandle.of(pid)
                                .flatMap(process -> process.info().command()))
                        .isEmpty());
    }

    private static void assertInvalidationReachesEveryReplica(TestLab lab, Lab parts) {
        for (String what : List.of("key=hot", "tag=b")) {
            parts.replicas()
                    .forEach(replica -> await().until(
                                    () -> Http.get(replica.url() + HOT)
                                            .path("from")
                                            .asText(),
                                    "near"::equals));
            JsonNode old = Http.get(lab.lb() + HOT).path("value");
            TestLab.send("DELETE", lab.lb() + "/cached?" + what, "");

            assertThat(Stream.generate(() -> Http.get(lab.lb() + HOT).path("value"))
                            .limit(30))
                    .doesNotContain(old);
        }
    }
}
