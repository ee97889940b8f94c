package io.cachelab.sample.testbed;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cachelab.sample.testbed.rig.Build;
import io.cachelab.sample.testbed.rig.Database;
import io.cachelab.sample.testbed.rig.Replica;
import io.cachelab.sample.testbed.rig.Shared;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Replicas that each cached in their own memory would serve what another had invalidated. */
@ExtendWith(Shared.class)
class ProductionWithoutRedisTest {
    @Test
    void theServiceRefusesToStartAndNamesTheSetting(Database database) throws IOException {
        var settings = Map.of("JDBC_URL", database.url(), "%prod.quarkus.redis.hosts", "");
        try (Replica replica = new Replica(Build.testbed(), settings)) {
            assertThatThrownBy(replica::awaitReady)
                    .hasMessageContainingAll(
                            "The service did not start",
                            "cachelab does not know where Redis is. Set quarkus.redis.hosts or cachelab.redis.url.");
        }
    }
}
