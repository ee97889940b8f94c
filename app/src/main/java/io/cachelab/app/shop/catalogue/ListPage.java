package io.cachelab.app.shop.catalogue;

import io.cachelab.app.http.Query;
import io.cachelab.app.shop.http.Valid;
import io.cachelab.app.shop.outbox.ShopKeys;
import io.cachelab.app.shop.product.ProductFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a request for a list asks for. No other parameter is read, so no other can reach the key. */
record ListPage(@Nullable String category, int number, String sort) {
    static final int SIZE = 20;

    private static final int MAX_NUMBER = 1_000_000;
    private static final List<String> SORTS = List.of("id", "name", "price");

    /** An empty value, as a form sends for a field left blank, means the default. */
    static ListPage of(Query given) {
        Map<String, List<String>> filled = new HashMap<>(given.parameters());
        filled.values().removeIf(List.of("")::equals);
        Query query = new Query(filled);
        String category = query.text("category");
        return new ListPage(
                category == null ? null : Valid.text("category", category, ProductFields.MAX_CATEGORY),
                query.integer("page", 1, 1, MAX_NUMBER),
                query.choice("sort", SORTS));
    }

    String key() {
        return ShopKeys.list(category, number, sort);
    }

    long offset() {
        return (number - 1L) * SIZE;
    }

    String orderBy() {
        return switch (sort) {
            case "name" -> "lower(name), id";
            case "price" -> "price_kobo, id";
            default -> "id";
        };
    }
}
