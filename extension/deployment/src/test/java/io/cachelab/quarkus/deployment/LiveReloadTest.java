package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.cachelab.testkit.RedisServer;
import io.quarkus.test.QuarkusDevModeTest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Redis outlives a reload, with the old code's results and the old engine's connections. */
@Timeout(120)
class LiveReloadTest {
    private static final DevService SERVICE = new DevService();
    private static RedisServer server;

    @RegisterExtension
    static final QuarkusDevModeTest DEV = SERVICE.with(() -> "quarkus.redis.hosts=" + server.url());

    @BeforeAll
    static void startRedis() {
        server = RedisServer.start();
    }

    @AfterAll
    static void stopRedis() {
        server.close();
    }

    @Test
    void aReloadLeavesNeitherResultsNorConnectionsBehind() throws Exception {
        try (Jedis redis = server.client()) {
            assertCached("edition 0", redis);
            long connections = connections(redis);

            for (int i = 1; i <= 3; i++) {
                String edition = "edition " + i;
                DEV.modifySourceFile(Greeter.class, source -> source.replaceFirst("edition \\d", edition));

                assertCached(edition, redis);
                await().untilAsserted(() -> assertThat(connections(redis)).isEqualTo(connections));
            }
        }
    }

    private static void assertCached(String edition, Jedis redis) throws Exception {
        String greeting = SERVICE.get("/greeting");

        assertThat(greeting).startsWith(edition);
        assertThat(SERVICE.get("/greeting")).isEqualTo(greeting);
        // Only a result that reached Redis could survive the next reload. A lease has a far shorter life.
        await().until(() -> redis.keys("cache.*.greetings:*").stream().anyMatch(key -> redis.ttl(key) > 600));
    }

    private static long connections(Jedis redis) {
        return redis.clientList().lines().count();
    }
}
