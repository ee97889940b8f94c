package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.QuarkusUnitTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One build with every fault in it, since a build names them all at once. */
class RefusedBuildTest {
    private static final String REACTIVE = "cannot see into the sessions of Hibernate Reactive";

    @RegisterExtension
    static final QuarkusUnitTest APP = new QuarkusUnitTest()
            .withApplicationRoot(root -> root.addClass(Unsupported.class))
            .setForcedDependencies(Extensions.named("quarkus-hibernate-reactive", "quarkus-spring-cache"))
            .withConfiguration("""
                    quarkus.devservices.enabled=false
                    quarkus.native.enabled=true
                    quarkus.native.sources-only=true
                    quarkus.cache."local".type=caffeine
                    quarkus.cache.moved.type=redis
                    """)
            .assertException(RefusedBuildTest::namesEachFaultAndNothingElse);

    private static void namesEachFaultAndNothingElse(Throwable failure) {
        List<String> refusals = failure.getMessage()
                .lines()
                .filter(line -> line.contains(" is refused: "))
                .toList();
        List<List<String>> expected = List.of(
                List.of("@CacheResult on", "Refused.suspends()", "Kotlin suspend function", "Return a Uni"),
                List.of("@CacheEvict on", "Refused.suspendsInSpring()", "Kotlin suspend function"),
                List.of("Refused.flow()", "returns kotlinx.coroutines.flow.StateFlow"),
                List.of("Refused.multi()", "never cached", "quarkus.cache.\"moved\".type=caffeine"),
                List.of("@Cacheable on", "Refused.multiInSpring()", "never cached"),
                List.of("Refused.subtypeOfMulti()", "AbstractMulti", "or as Multi"),
                List.of("Refused.subtypeOfUni()", "AbstractUni", "Declare it as Uni"),
                List.of("@CacheInvalidate on", "Refused.publisher()", "Flow$Publisher", "\"ours\""),
                List.of("Refused.vertxFuture()", "returns io.vertx.core.Future"),
                List.of("@CachePut on", "Refused.future()", "returns java.util.concurrent.Future"),
                List.of("@CacheInvalidateAll on", "Refused.boundedByAFuture()", "ForkJoinTask"),
                List.of("Feed", ".items()", "never cached", "exclude the method in @CachedResults"),
                List.of("@CacheName on", "Reactive.field", REACTIVE),
                List.of("@CacheName on", "Reactive.parameter()", REACTIVE),
                List.of("Reactive.uni()", REACTIVE, "Use Hibernate ORM"),
                List.of("Reactive.completable()", REACTIVE),
                List.of("Reactive.stageInSpring()", REACTIVE),
                List.of("quarkus.native.enabled", "Build for the JVM", "[moved, ours]"));

        for (List<String> parts : expected) {
            assertThat(refusals)
                    .as("%s in %s", parts, failure)
                    .anyMatch(line -> parts.stream().allMatch(line::contains));
        }
        assertThat(refusals).hasSameSizeAs(expected);
    }

    /** JUnit builds only for a class with a test. The build's failure is checked above, and this is never reached. */
    @Test
    void theBuildFails() {
        throw new AssertionError("The build was not refused");
    }
}
