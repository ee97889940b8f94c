package io.cachelab.sample.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.cachelab.sample.testbed.rig.Build;
import io.cachelab.sample.testbed.rig.Pair;
import io.cachelab.sample.testbed.rig.Replica;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;

/** A hit equals its load, and a caller cannot tell which it got. */
class ResultsTest extends OnTwoReplicas {
    private static final String BOOK =
            "Old by Jane Austen, 10.50, version 0, [hardback 5.40 of it, paperback 3.10 of it]";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "entity    | " + BOOK,
                "map       | Long 500, String x",
                "rows      | [String hardback, BigDecimal 5.40, Long 1, String paperback, BigDecimal 3.10, Long 1]",
                "timestamp | Timestamp 2024-05-06T07:08:09.123456Z",
                "annotated | Offer[ends=2024-05-06T07:08:09, code=staff, terms=[]]",
                "tree      | DecimalNode 10.50"
            })
    void aResultIsCachedExactly(String step, String description) throws Throwable {
        pair.undisturbed(() -> {
            // Bytes in Redis never choose a class, so a replica may first have to meet the result's classes in a load.
            b.run("%s %d", step, database.newBook());
            long id = database.newBook();

            assertLoad(a.run("%s %d", step, id).last(), description);

            assertHit(a.run("%s %d", step, id).last(), description);
            assertHit(b.run("%s %d", step, id).last(), description);
        });
    }

    @Test
    void aChangeToACachedEntityIsLostAfterAMissAsAfterAHit() throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();
            for (boolean miss : List.of(true, false)) {
                Outcome edit =
                        a.run("begin; edit-cached %d Changed; commit", id).step("edit-cached");

                assertThat(edit.ran()).isEqualTo(miss);
                assertThat(database.title(id)).isEqualTo("Old");
                assertHit(a.run("entity %d", id).last(), BOOK);
            }
        });
    }

    @Test
    void anEmptyOptionalIsKeptOnlyAsLongAsNull() throws Throwable {
        pair.undisturbed(() -> {
            long present = database.newBook();
            long absent = database.unusedId();
            a.run("read-optional %d", present);
            assertHit(a.run("read-optional %1$d; read-optional %1$d", absent).last(), "Optional.empty");

            database.addBook(absent);

            await().atMost(Duration.ofSeconds(10))
                    .until(() -> a.run("read-optional %d", absent).last().value(), "Optional[Old]"::equals);
            assertHit(a.run("read-optional %d", present).last(), "Optional[Old]");
        });
    }

    @Test
    void replicasWhoseResultsDifferByAFieldEachLoadOnceAndHearEachOthersWrites(@TempDir Path scratch) throws Throwable {
        Build next = Build.testbed()
                .patched(
                        scratch,
                        Results.Blurb.class.getName(),
                        type -> type.fields.add(new FieldNode(Opcodes.ACC_PUBLIC, "stars", "I", null, null)));
        try (Replica newer = pair.another(next)) {
            newer.awaitReady();
            pair.undisturbed(() -> {
                Pair.awaitCaching(database, List.of(newer));
                long id = database.newBook();
                assertEachLoadsOnce(List.of(a, newer), id, "Old");

                a.run("rename-everywhere %d Second", id);
                assertEachLoadsOnce(List.of(newer, a), id, "Second");

                newer.run("rename-everywhere %d Third", id);
                assertEachLoadsOnce(List.of(a, newer), id, "Third");
                assertHit(b.run("blurb %d", id).last(), "Third");
            });
        }
    }

    private static void assertEachLoadsOnce(List<Replica> versions, long id, String title) {
        versions.forEach(replica -> assertLoad(replica.run("blurb %d", id).last(), title));
        for (int round = 1; round < 20; round++) {
            versions.forEach(replica -> assertHit(replica.run("blurb %d", id).last(), title));
        }
    }
}
