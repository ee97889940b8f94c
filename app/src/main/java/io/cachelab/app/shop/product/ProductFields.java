package io.cachelab.app.shop.product;

import io.cachelab.app.http.JsonBody;
import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Valid;
import org.jspecify.annotations.Nullable;

/** The body of a PUT, which needs every field, or of a PATCH, which needs one. */
public record ProductFields(
        @Nullable String name,
        @Nullable String category,
        @Nullable Long priceKobo,
        @Nullable Long stock) {
    public static final int MAX_CATEGORY = 100;

    private static final int MAX_NAME = 200;
    private static final long MAX_PRICE = 1_000_000_000_000L;

    public static ProductFields all(byte[] body) {
        ProductFields fields = read(body);
        Valid.present("name", fields.name);
        Valid.present("category", fields.category);
        Valid.present("priceKobo", fields.priceKobo);
        Valid.present("stock", fields.stock);
        return fields;
    }

    public static ProductFields some(byte[] body) {
        ProductFields fields = read(body);
        if (fields.equals(new ProductFields(null, null, null, null))) {
            throw Problem.badInput("body must have one of name, category, priceKobo and stock");
        }
        return fields;
    }

    private static ProductFields read(byte[] body) {
        ProductFields given = JsonBody.read(body, ProductFields.class);
        return new ProductFields(
                given.name == null ? null : Valid.text("name", given.name, MAX_NAME),
                given.category == null ? null : Valid.text("category", given.category, MAX_CATEGORY),
                given.priceKobo == null ? null : Valid.number("priceKobo", given.priceKobo, 0, MAX_PRICE),
                given.stock == null ? null : Valid.number("stock", given.stock, 0, Integer.MAX_VALUE));
    }
}
