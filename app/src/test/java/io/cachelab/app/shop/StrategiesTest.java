package io.cachelab.app.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each strategy is as strong, and as weak, as its name says. */
@QuarkusTest
class StrategiesTest extends OnRealShop {
    @ParameterizedTest
    @CsvSource({"safe,7", "ttl,100", "delete-first,7", "delete,7", "versioned,7", "write-through,7", "none,7"})
    void afterAnUndisturbedWrite(String strategy, long price) {
        String safe = "/products/" + newProduct();
        String path = safe + "?strategy=" + strategy;
        warm(safe);
        get(path);
        reprice(path, 7);
        Reply reply = get(path);
        assertThat(reply.number("priceKobo")).isEqualTo(price);
        assertThat(reply.text("from"))
                .isEqualTo(Set.of("ttl", "write-through").contains(strategy) ? "cache" : "database");
        assertThat(get(safe).number("priceKobo")).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({"safe,7", "delete,100", "versioned,7", "write-through,100"})
    void afterAWriteOvertakesASlowRead(String strategy, long price) {
        String path = "/products/" + newProduct() + "?strategy=" + strategy;
        CompletableFuture<Reply> slow = slowRead(path);
        reprice(path, 7);
        assertThat(slow.join().number("priceKobo")).isEqualTo(100);
        eventually(() -> assertThat(get(path).text("from")).isNotEqualTo("database"));
        assertThat(get(path).number("priceKobo")).isEqualTo(price);
    }

    @ParameterizedTest
    @CsvSource({"safe,7", "delete-first,100", "delete,7"})
    void afterAReadDuringASlowWrite(String strategy, long price) throws SQLException {
        long id = newProduct();
        String path = "/products/" + id + "?strategy=" + strategy;
        resetStats();
        CompletableFuture<Reply> write;
        try (Connection lock = Servers.postgres.client()) {
            lock.setAutoCommit(false);
            lock.createStatement().execute("SELECT FROM products WHERE id = " + id + " FOR UPDATE");
            write = start("PATCH", path, "{\"priceKobo\":7}");
            eventually(() -> assertThat(stat("dbQueries")).isOne());
            assertThat(get(path).number("priceKobo")).isEqualTo(100);
        }
        assertThat(write.join().status()).isEqualTo(200);
        assertThat(get(path).number("priceKobo")).isEqualTo(price);
    }

    @Test
    void versionedSurvivesTheEvictionOfItsVersion() {
        long id = newProduct();
        String path = "/products/" + id + "?strategy=versioned";
        for (long price = 1; price <= 3; price++) {
            get(path);
            evict("shop-versioned#tag:product:v1:" + id);
            reprice(path, price);
            assertThat(get(path).number("priceKobo")).isEqualTo(price);
        }
    }
}
