package io.cachelab.app.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

@QuarkusTest
class ListsTest extends OnRealShop {
    private static String keyOf(String query) {
        return get("/products?" + query).header("X-Cache-Key");
    }

    @Test
    void pagesHoldEachProductOnceInOrder() {
        List<Long> prices = new ArrayList<>();
        Set<Long> ids = new HashSet<>();
        for (int page = 1; page <= 5; page++) {
            Reply reply = get("/products?category=grains&sort=price&page=" + page);
            prices.addAll(reply.each("priceKobo"));
            ids.addAll(reply.each("id"));
        }
        assertThat(prices).hasSize(61).isSorted();
        assertThat(ids).hasSize(61);
        assertThat(get("/products?category=oils&sort=name")
                        .json()
                        .getJsonArray("items")
                        .getJsonObject(0)
                        .getString("name"))
                .startsWith("Coconut");
    }

    @Test
    void everySpellingOfAPageSharesItsKeyAndItsEntry() {
        String key = keyOf("utm_source=x&sort=price&page=2");
        Reply other = get("/products?page=2&sort=price");
        assertThat(other.header("X-Cache-Key")).isEqualTo(key).isEqualTo("shop:list:v1?page=2&sort=price");
        assertThat(other.text("from")).isNotEqualTo("database");
        assertThat(keyOf("category=&page=&sort=")).isEqualTo(keyOf("page=01&sort=id"));
    }

    @Test
    void rawKeysDoNot() {
        keyOf("keys=raw&page=2&sort=name");
        assertThat(get("/products?keys=raw&sort=name&page=2").text("from")).isEqualTo("database");
    }

    @Test
    void aCategoryCannotPoseAsParameters() {
        long plain = newId();
        long posing = newId();
        put(plain, "a", 1, 1);
        put(posing, "a&sort=price", 1, 1);
        assertThat(get("/products?category=a&sort=price").each("id")).containsExactly(plain);
        assertThat(get("/products?category=a%26sort%3Dprice").each("id")).containsExactly(posing);
        assertThat(keyOf("category=a%26sort%3Dprice")).isNotEqualTo(keyOf("category=a&sort=price"));
    }

    @Test
    void tenThousandJunkQueriesAddNoKey() {
        warm("/products");
        List<String> junk = List.of("utm_source=", "category=junk", "page=9", "category=oils&page=9");
        try (Jedis redis = Servers.redis.client()) {
            Set<String> before = redis.keys("*");
            for (int round = 0; round < 500; round++) {
                int first = round * 20;
                assertThat(replies(atOnce(20, i -> start("GET", "/products?" + junk.get(i % 4) + (first + i), ""))))
                        .allMatch(reply -> reply.status() == 200);
            }
            assertThat(redis.keys("*")).isSubsetOf(before);
        }
    }
}
