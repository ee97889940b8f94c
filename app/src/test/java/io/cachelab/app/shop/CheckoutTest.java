package io.cachelab.app.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CheckoutTest extends OnRealShop {
    private static CompletableFuture<Reply> fill(String customer, int quantity, long... products) {
        var items = LongStream.of(products)
                .mapToObj(id -> Map.of("productId", id, "quantity", quantity))
                .toList();
        return start(
                "PUT",
                "/customers/" + customer + "/cart",
                JsonObject.of("items", items).encode());
    }

    private static CompletableFuture<Reply> checkout(String customer) {
        return start("POST", "/customers/" + customer + "/checkout", "");
    }

    @Test
    void aHundredCheckoutsForTenBagsSellTenAtTheDatabasesPrice() {
        long id = newProduct();
        replies(atOnce(100, i -> fill("rush" + i, 1, id)));
        warm("/products/" + id, "/products?category=c" + id);
        Servers.sql("UPDATE products SET price_kobo = 250 WHERE id = " + id);
        assertThat(get("/products/" + id).number("priceKobo")).isEqualTo(100);

        List<Reply> replies = replies(atOnce(100, i -> checkout("rush" + i)));

        assertThat(replies)
                .filteredOn(reply -> reply.status() == 200)
                .hasSize(10)
                .allMatch(reply -> reply.number("totalKobo") == 250);
        assertThat(replies).filteredOn(reply -> reply.status() == 409).hasSize(90);
        assertThat(get("/products/" + id).number("stock")).isZero();
        assertThat(get("/products?category=c" + id).each("stock")).containsExactly(0L);
    }

    @Test
    void oneCartIsSoldOnce() {
        long id = newProduct();
        fill("impatient", 2, id).join();
        warm("/customers/impatient/cart");
        assertThat(replies(atOnce(10, i -> checkout("impatient"))))
                .filteredOn(reply -> reply.status() == 200)
                .hasSize(1);
        assertThat(get("/products/" + id).number("stock")).isEqualTo(8);
        assertThat(get("/customers/impatient/cart").each("productId")).isEmpty();
    }

    @Test
    void aRefusedCheckoutChangesNothing() {
        long plenty = newProduct();
        long scarce = newId();
        put(scarce, "scarce", 1, 1);
        fill("greedy", 2, plenty, scarce).join();
        assertThat(checkout("greedy").join().text("detail")).contains("Product " + scarce + " has 1 in stock");
        send("DELETE", "/products/" + scarce, "");
        assertThat(checkout("greedy").join().text("detail")).contains("no longer sold");
        assertThat(get("/products/" + plenty + "?strategy=none").number("stock"))
                .isEqualTo(10);
        assertThat(get("/customers/greedy/cart").each("productId")).containsExactly(plenty, scarce);
    }

    @Test
    void cartsInOppositeOrdersDoNotDeadlock() {
        long one = newProduct();
        long other = newProduct();
        replies(atOnce(10, i -> i % 2 == 0 ? fill("pair" + i, 1, one, other) : fill("pair" + i, 1, other, one)));
        assertThat(replies(atOnce(10, i -> checkout("pair" + i)))).allMatch(reply -> reply.number("totalKobo") == 200);
    }

    @Test
    void noCustomerGetsAnothersCart() {
        List<String> customers = Stream.concat(
                        Stream.of("ada", "Ada", "ada:1", "7", "07"),
                        IntStream.range(0, 45).mapToObj(i -> "c" + i))
                .toList();
        for (int round = 0; round < 4; round++) {
            int least = round / 2 + 1;
            if (round % 2 == 0) {
                replies(atOnce(50, i -> fill(customers.get(i), least + i, 1)));
            }
            List<Reply> carts = replies(atOnce(50, i -> start("GET", "/customers/" + customers.get(i) + "/cart", "")));
            IntStream.range(0, 50)
                    .forEach(i -> assertThat(carts.get(i).each("quantity")).containsExactly((long) least + i));
        }
        assertThat(get("/customers/ada;1/cart").status()).isEqualTo(400);
    }
}
