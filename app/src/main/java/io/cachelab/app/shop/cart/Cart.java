package io.cachelab.app.shop.cart;

import io.cachelab.app.http.JsonBody;
import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Valid;
import io.vertx.mutiny.sqlclient.Row;
import io.vertx.mutiny.sqlclient.Tuple;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a customer means to buy. It holds no price: that is read at checkout. */
public record Cart(List<Item> items) {
    static final Cart EMPTY = new Cart(List.of());

    // With the highest price, the largest cart's total still fits in a long.
    private static final int MAX_ITEMS = 100;
    private static final int MAX_QUANTITY = 10_000;
    private static final Pattern CUSTOMER = Pattern.compile("[A-Za-z0-9_.@:-]{1,64}");

    /** One line of a cart. */
    public record Item(long productId, int quantity) {}

    record Body(@Nullable List<@Nullable Line> items) {}

    record Line(@Nullable Long productId, @Nullable Long quantity) {}

    /** The lab has no accounts: the id in the path is the customer. */
    static String parseCustomer(String id) {
        if (!CUSTOMER.matcher(id).matches()) {
            throw Problem.badInput("id must be 1 to 64 letters, digits or any of _.@:-");
        }
        return id;
    }

    static Cart parse(byte[] body) {
        List<@Nullable Line> lines =
                Valid.present("items", JsonBody.read(body, Body.class).items());
        if (lines.size() > MAX_ITEMS) {
            throw Problem.badInput("items must be at most " + MAX_ITEMS + ", not " + lines.size());
        }
        Map<Long, Item> byProduct = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String field = "items." + i;
            Line line = Valid.present(field, lines.get(i));
            long id = Valid.number(field + ".productId", line.productId(), 1, Long.MAX_VALUE);
            int quantity = (int) Valid.number(field + ".quantity", line.quantity(), 1, MAX_QUANTITY);
            if (byProduct.put(id, new Item(id, quantity)) != null) {
                throw Problem.badInput(field + ".productId repeats product " + id);
            }
        }
        return new Cart(List.copyOf(byProduct.values()));
    }

    static Cart of(Row row) {
        Long[] ids = row.getArrayOfLongs("product_ids");
        Integer[] quantities = row.getArrayOfIntegers("quantities");
        return new Cart(IntStream.range(0, ids.length)
                .mapToObj(i -> new Item(ids[i], quantities[i]))
                .toList());
    }

    /** The products' ids, as $1. */
    Tuple ids() {
        return Tuple.tuple().addArrayOfLong(items.stream().map(Item::productId).toArray(Long[]::new));
    }

    /** The ids as $1 and the quantities as $2. */
    Tuple columns() {
        return ids().addArrayOfInteger(items.stream().map(Item::quantity).toArray(Integer[]::new));
    }
}
