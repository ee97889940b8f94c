package io.cachelab.cache;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

/** No read that begins after an invalidation gets the old value. */
class InvalidationTest extends OnRealRedis {
    private static final Policy TAGGED = SAFE.withTags(List.of("groceries"));

    private Replica reader;
    private Replica writer;

    @BeforeEach
    void stock() {
        database.write("rice", "v1");
        reader = replica();
        writer = replica();
    }

    private void write(String value, boolean byTag) {
        database.write("rice", value);
        assertThat(byTag ? writer.invalidateTag("groceries") : writer.invalidate("rice"))
                .isEqualTo(Delivery.CONFIRMED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoadThatBeganBeforeItIsNeitherJoinedNorStored(boolean byTag) {
        var slowLoad = database.holdAnswers();
        var slowRead = reader.begin("rice", TAGGED);
        awaitQueries(1);
        database.answerAtOnce();
        write("v2", byTag);

        assertThat(reader.get("rice", TAGGED)).isEqualTo("v2");
        slowLoad.complete(null);
        assertThat(slowRead.join().value()).isEqualTo("v1");
        assertThat(writer.get("rice", TAGGED)).isEqualTo("v2");
        assertThat(reader.readUntil(Source.NEAR, "rice", TAGGED)).isEqualTo("v2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRefreshThatBeganBeforeItLeavesNothingToServe(boolean byTag) {
        Policy policy = TAGGED.withStale(ofMinutes(5));
        reader.get("rice", policy);
        pass(ofSeconds(70));
        var slowRefresh = database.holdAnswers();
        assertThat(reader.read("rice", policy).source()).isEqualTo(Source.STALE);
        awaitQueries(2);
        database.answerAtOnce();
        write("v2", byTag);
        slowRefresh.complete(null);
        reader.settle();

        assertThat(reader.read("rice", policy)).isEqualTo(new Answer<>("v2", Source.DATABASE));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itReachesEveryNearCopyBeforeItReturns(boolean byTag) {
        for (int version = 2; version < 50; version++) {
            reader.readUntil(Source.NEAR, "rice", TAGGED);
            write("v" + version, byTag);
            assertThat(reader.get("rice", TAGGED)).isEqualTo("v" + version);
        }
    }

    @Test
    void aTagReachesReadersThatDoNotNameIt() {
        reader.get("rice", TAGGED);
        reader.readUntil(Source.NEAR, "rice", SAFE);
        write("v2", true);

        assertThat(reader.get("rice", SAFE)).isEqualTo("v2");
    }

    @Test
    void aReaderDoesNotAcceptAnEntryThatItsTagCouldNotReach() {
        reader.readUntil(Source.NEAR, "rice", SAFE);
        write("v2", true);

        assertThat(reader.get("rice", TAGGED)).isEqualTo("v2");
    }

    @Test
    void anEvictedTagNeverRevivesAnOldValue() {
        String version = Replica.waitFor(reader.namespace().version("groceries", ofMinutes(1)));
        reader.get("rice", TAGGED);
        operator(cli -> cli.del("test#tag:groceries"));
        write("v2", true);

        assertThat(Replica.waitFor(reader.namespace().version("groceries", ofMinutes(1))))
                .isNotEqualTo(version);
        assertThat(reader.get("rice", TAGGED)).isEqualTo("v2");
    }

    @Test
    void anAbsentKeyCostsOneQueryAndAppearsAtOnceWhenCreated() {
        for (int i = 0; i < 100; i++) {
            assertThat(reader.get("beans", SAFE)).isNull();
        }
        assertThat(database.queries()).isEqualTo(1);

        database.write("beans", "v1");
        writer.invalidate("beans");
        assertThat(reader.get("beans", SAFE)).isEqualTo("v1");
    }

    @Test
    void noNearCopyOutlivesAWriteThatFallsInAGapOfTheSubscription() {
        reader.readUntil(Source.NEAR, "rice", SAFE);
        operator(cli -> cli.clientKill(ClientKillParams.clientKillParams().type(ClientType.PUBSUB)));
        database.write("rice", "v2");
        writer.invalidate("rice");

        assertThat(reader.get("rice", SAFE)).isEqualTo("v2");
        assertThat(reader.readUntil(Source.NEAR, "rice", SAFE)).isEqualTo("v2");
    }

    @Test
    void aWriterWaitsOutAReplicaThatCannotHearIt() {
        write("v1", false);
        reader.readUntil(Source.NEAR, "rice", SAFE);
        var thaw = new CompletableFuture<Void>();
        var frozen = new CompletableFuture<Void>();
        reader.engine().loop.execute(() -> {
            frozen.complete(null);
            thaw.join();
        });
        frozen.join();
        database.write("rice", "v2");
        writer.invalidate("rice");

        // Near hits need no event loop, so only the lapsed heartbeat stands between this read and the old copy.
        var read = reader.begin("rice", SAFE);
        thaw.complete(null);
        assertThat(read.join().value()).isEqualTo("v2");
    }

    @Test
    void itWorksOnARedisTooFullToTakeAWrite() {
        reader.readUntil(Source.NEAR, "rice", TAGGED);
        operator(cli -> cli.configSet("maxmemory", "1"));
        write("v2", true);

        assertThat(reader.get("rice", TAGGED)).isEqualTo("v2");
        await().until(() -> reader.engine().problem().orElse("").contains("OOM"));
    }
}
