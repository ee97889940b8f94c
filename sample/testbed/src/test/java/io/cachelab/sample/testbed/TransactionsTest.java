package io.cachelab.sample.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.sample.testbed.rig.Gate;
import io.cachelab.sample.testbed.rig.Run;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No caller is served what another has not committed, and a transaction sees its own writes. */
class TransactionsTest extends OnTwoReplicas {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "rename %1$d Draft; read %1$d",
                "edit %1$d Draft; read %1$d",
                "edit %1$d Draft; flush; read %1$d",
                "native %1$d Draft; read %1$d",
                "jdbc %1$d Draft; read %1$d",
                "read-or-write %1$d Draft",
                "rename-caching %1$d Draft"
            })
    void onlyItsOwnTransactionSeesAWriteThatIsRolledBack(String writeAndRead) {
        for (boolean othersReadMeanwhile : List.of(true, false)) {
            long id = database.newBook();
            Gate lingering = pair.gate();
            var transaction = a.start("begin; " + writeAndRead + "; pause %2$s; rollback", id, lingering);
            lingering.awaitArrival();

            if (othersReadMeanwhile) {
                assertEveryoneReads(id, "Old");
            }
            lingering.open();

            List<Outcome> steps = transaction.join().steps();
            assertLoad(steps.get(steps.size() - 3), "Draft");
            assertEveryoneReads(id, "Old");
        }
    }

    @Test
    void callersThatJoinALoadWhichWritesDoNotGetItsResult() {
        long id = database.newBook();
        Gate loading = pair.gate();
        Gate lingering = pair.gate();
        var transaction = a.start("begin; read-or-write %d Draft %s; pause %s; rollback", id, loading, lingering);
        loading.awaitArrival();
        var joiners = List.of(a.start("read %d %s", id, loading), b.start("read %d %s", id, loading));
        a.awaitWaiting(2);
        b.awaitWaiting(1);

        loading.open();

        assertThat(outcomes(joiners, "read")).extracting(Outcome::value).containsOnly("Old");
        lingering.open();
        assertLoad(transaction.join().step("read-or-write"), "Draft");
    }

    @Test
    void aRowThatALoadCreatedIsCachedOnlyIfItWasCommitted() throws Throwable {
        pair.undisturbed(() -> {
            long number = database.unusedId();
            String rolledBack = a.run("begin; find-or-create %d; rollback", number)
                    .step("find-or-create")
                    .value();

            Outcome created = b.run("find-or-create %d", number).last();

            assertThat(created.value()).isNotEqualTo(rolledBack);
            assertThat(database.run("select id from author where name = ?", "Author " + number))
                    .containsExactly(created.value());
            assertHit(b.run("find-or-create %d", number).last(), created.value());
            assertHit(a.run("find-or-create %d", number).last(), created.value());
        });
    }

    @Test
    void aTransactionThatHasNotWrittenFillsTheCacheAtOnce() throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();
            Gate lingering = pair.gate();
            var transaction = a.start("begin; query; read %1$d; read %1$d; pause %2$s; rollback", id, lingering);
            lingering.awaitArrival();

            assertHit(b.read(id), "Old");

            lingering.open();
            assertThat(transaction.join().all("read")).extracting(Outcome::ran).containsExactly(true, false);
        });
    }

    @Test
    void aTransactionThatHasWrittenGetsHitsAndFillsTheCacheWhenItCommits() throws Throwable {
        pair.undisturbed(() -> {
            long cached = database.newBook();
            long missing = database.newBook();
            b.read(cached);

            Run run = a.run("begin; rename %d New; read %d; read %d; commit", database.newBook(), cached, missing);

            assertThat(run.all("read")).extracting(Outcome::ran).containsExactly(false, true);
            assertHit(b.read(missing), "Old");
        });
    }

    @Test
    void aLoadThatWaitedForItsCommitIsDroppedIfItsKeyWasInvalidatedMeanwhile() {
        long id = database.newBook();
        Gate lingering = pair.gate();
        var transaction = a.start("begin; rename %d New; read %d; pause %s; commit", database.newBook(), id, lingering);
        lingering.awaitArrival();

        b.run("rename %d New", id);
        lingering.open();
        transaction.join();

        assertEveryoneReads(id, "New");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "begin; rename %1$d New; read %1$d; commit",
                "begin; rename-clearing %1$d New; read %1$d; commit",
                "begin; jdbc %1$d New; invalidate %1$d; read %1$d; commit",
                "begin; rename %1$d Draft; read %1$d; rename %1$d New; read %1$d; commit",
                "rename-reading %1$d New; linger 0"
            })
    void aTransactionReadsPastWhatItHasInvalidated(String script) {
        long id = database.newBook();
        assertEveryoneReads(id, "Old");

        List<Outcome> steps = a.run(script, id).steps();

        assertLoad(steps.get(steps.size() - 2), "New");
        assertEveryoneReads(id, "New");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rename-caching %1$d First %2$s",
                "begin; rename-caching %1$d First %2$s; commit",
            })
    void ofTwoWritersThatCacheTheLastToCommitWins(String firstToBegin) {
        long id = database.newBook();
        Gate writing = pair.gate();
        var first = a.start(firstToBegin, id, writing);
        writing.awaitArrival();

        assertLoad(b.run("rename-caching %d Second", id).last(), "Second");
        writing.open();

        assertLoad(first.join().step("rename-caching"), "First");
        assertEveryoneReads(id, "First");
    }

    @Test
    void aWriteThatCachesAlwaysRunsAndItsResultIsNotStored() {
        long id = database.newBook();
        assertEveryoneReads(id, "Old");

        assertLoad(a.run("rename-caching %d New", id).last(), "New");

        assertLoad(b.read(id), "New");
    }
}
