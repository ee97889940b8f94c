package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.QuarkusProdModeTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Replicas that each cached in their own memory would serve what another had invalidated. */
class ProductionWithoutRedisTest {
    @RegisterExtension
    static final QuarkusProdModeTest APP = new QuarkusProdModeTest()
            .withApplicationRoot(root -> root.addClass(Greeter.class))
            .setForcedDependencies(Extensions.named("quarkus-smallrye-health"))
            .overrideConfigKey("quarkus.http.host", "127.0.0.1")
            .overrideConfigKey("quarkus.http.port", "0")
            .setJVMArgs(List.of("-Xmx128m", "-XX:TieredStopAtLevel=1"))
            .setExpectExit(true)
            .setRun(true);

    @Test
    void itRefusesToStartAndNamesTheSetting() {
        assertThat(APP.getStartupConsoleOutput())
                .contains("cachelab does not know where Redis is. Set quarkus.redis.hosts or cachelab.redis.url.");
        assertThat(APP.getExitCode()).isEqualTo(1);
    }
}
