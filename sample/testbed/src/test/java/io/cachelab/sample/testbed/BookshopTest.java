package io.cachelab.sample.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.sample.testbed.rig.Rates;
import io.cachelab.sample.testbed.rig.Replica;
import io.cachelab.testkit.PackageRules;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The example's own endpoints. An edit made behind the service's back stays unseen, which tells a hit from a load. */
class BookshopTest extends OnTwoReplicas {
    @Test
    void aBookIsCachedUntilItIsRenamed() throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();
            String loaded = a.get("/books/" + id);
            database.retitle(id, "Unseen");

            assertThat(loaded)
                    .contains("Old", "Jane Austen", "hardback", "10.50")
                    .doesNotContain("cost");
            assertThat(a.get("/books/" + id)).isEqualTo(loaded);
            assertThat(b.get("/books/" + id)).isEqualTo(loaded);

            a.send("PUT", "/books/" + id + "/title", "New");
            assertThat(b.get("/books/" + id)).contains("\"title\":\"New\"", "\"version\":1");
        });
    }

    @Test
    void theRestClientIsCalledOnceForBothReplicas(Rates rates) throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();
            String currency = "C" + id;
            for (Replica replica : List.of(a, b, a, b)) {
                assertThat(replica.get("/prices/" + id + "/" + currency)).isEqualTo("11.55");
            }
            assertThat(rates.requestsFor(currency)).isOne();
        });
    }

    @Test
    void eachTenantHasItsOwnEntry() throws Throwable {
        pair.undisturbed(() -> {
            long id = database.newBook();
            String[] north = {"Shop", "north" + id};
            String[] south = {"Shop", "south" + id};
            assertThat(b.get("/picks", north)).isEqualTo("[]");
            assertThat(b.get("/picks", south)).isEqualTo("[]");
            database.run("insert into pick (shop, book_id) values (?, ?)", south[1], id);

            a.send("POST", "/picks/" + id, "", north);

            assertThat(b.get("/picks", north)).isEqualTo("[" + id + "]");
            assertThat(b.get("/picks", south)).isEqualTo("[]");
        });
    }

    @Test
    void packagesFormNoCycles() {
        PackageRules.assertNoCycles("io.cachelab.sample");
    }
}
