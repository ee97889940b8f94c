package io.cachelab.app.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.net.Socket;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** How many queries a pattern of reads costs. */
@QuarkusTest
class CountsTest extends OnRealShop {
    @Test
    void threeHundredViewsOfThreeProductsMakeThreeQueries() {
        List<Long> ids = List.of(newProduct(), newProduct(), newProduct());
        resetStats();
        IntStream.range(0, 300).forEach(i -> get("/products/" + ids.get(i % 3)));
        assertThat(stat("dbQueries")).isEqualTo(3);
        assertThat(stat("cacheHits")).isEqualTo(297);
        assertThat(stat("totalRequests")).isEqualTo(300);
    }

    @Test
    void aHundredCallersShareOneQueryAlthoughTheFirstLeaves() throws Exception {
        String path = "/products/" + newProduct();
        resetStats();
        List<CompletableFuture<Reply>> others;
        try (Connection lock = lockProducts()) {
            try (Socket first = dial("GET", path, "")) {
                eventually(() -> assertThat(stat("dbQueries")).isOne());
                others = atOnce(99, i -> start("GET", path, ""));
                eventually(() -> assertThat(stat("inFlight")).isEqualTo(100));
            }
        }
        assertThat(replies(others))
                .allSatisfy(reply -> assertThat(reply.number("version")).isOne());
        assertThat(stat("dbQueries")).isOne();
        eventually(() -> assertThat(stat("inFlight")).isZero());
    }

    @Test
    void aFailedLoadIsNotKept() {
        String path = "/products/" + newProduct();
        database("{\"failRate\":1}");
        assertThat(get(path).status()).isEqualTo(503);
        database("{\"failRate\":0}");
        resetStats();
        assertThat(replies(atOnce(50, i -> start("GET", path, "")))).allMatch(reply -> reply.status() == 200);
        assertThat(stat("dbQueries")).isOne();
    }

    @Test
    void fiveHundredReadsOfAWarmProductMakeNoQuery() {
        String path = "/products/" + newProduct();
        warm(path);
        resetStats();
        assertThat(replies(atOnce(500, i -> start("GET", path, "")))).allMatch(reply -> reply.status() == 200);
        assertThat(stat("dbQueries")).isZero();
        assertThat(stat("cacheErrors")).isZero();
    }

    @Test
    void anAbsentProductIsForgottenLongBeforeAPresentOne() {
        long id = newProduct();
        resetStats();
        get("/products/" + id);
        assertThat(get("/products/4").status()).isEqualTo(404);
        try (Jedis redis = Servers.redis.client()) {
            assertThat(redis.pttl("shop:product:v1:" + id)).isBetween(50_000L, 66_000L);
            assertThat(redis.pttl("shop:product:v1:4")).isBetween(1L, 5_500L);
            eventually(() -> assertThat(redis.exists("shop:product:v1:4")).isFalse());
        }
        get("/products/" + id);
        get("/products/4");
        assertThat(stat("dbQueries")).isEqualTo(3);
    }

    @Test
    void anAbsentProductCostsOneQueryAndAppearsAtOnce() {
        long id = newId();
        resetStats();
        IntStream.range(0, 100)
                .forEach(i -> assertThat(get("/products/" + id).status()).isEqualTo(404));
        assertThat(stat("dbQueries")).isOne();
        put(id, "new", 5, 1);
        assertThat(get("/products/" + id).number("priceKobo")).isEqualTo(5);
    }

    @Test
    void restRequestsAreCountedOnce() {
        resetStats();
        newProduct();
        get("/products");
        get("/products/featured");
        get("/customers/counted/cart");
        assertThat(stat("totalRequests")).isEqualTo(4);
        assertThat(stat("inFlight")).isZero();
    }
}
