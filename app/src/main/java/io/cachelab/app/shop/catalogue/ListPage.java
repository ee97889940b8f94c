package io.cachelab.app.shop.catalogue;

import io.cachelab.app.http.Query;
import io.cachelab.app.shop.http.Valid;
import io.cachelab.app.shop.outbox.ShopKeys;
import io.cachelab.app.shop.product.ProductFields;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request for a list asks for. No other parameter is read, so no other can reach the key.
 *
 * @param rawKey with {@code keys=raw}, the usual mistake: a key made of the query string as it came
 */
record ListPage(
        @Nullable String category,
        int number,
        String sort,
        @Nullable String rawKey) {
    static final int SIZE = 20;

    private static final int MAX_NUMBER = 1_000_000;
    private static final int MAX_RAW_QUERY = 500;
    private static final List<String> SORTS = List.of("id", "name", "price");

    /** An empty value, as a form sends for a field left blank, means the default. */
    static ListPage of(HttpServerRequest request) {
        Map<String, List<String>> filled = new HashMap<>(Query.of(request).parameters());
        filled.values().removeIf(List.of("")::equals);
        Query query = new Query(filled);
        String category = query.text("category");
        return new ListPage(
                category == null ? null : Valid.text("category", category, ProductFields.MAX_CATEGORY),
                query.integer("page", 1, 1, MAX_NUMBER),
                query.choice("sort", SORTS),
                query.texts("keys").contains("raw") ? rawKey(request.query()) : null);
    }

    private static String rawKey(String query) {
        return ShopKeys.rawList(Valid.text("With keys=raw, the query string", query, MAX_RAW_QUERY));
    }

    String key() {
        return rawKey == null ? ShopKeys.list(category, number, sort) : rawKey;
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
