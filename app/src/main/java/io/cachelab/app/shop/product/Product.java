package io.cachelab.app.shop.product;

import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Valid;
import io.cachelab.cache.Answer;
import io.vertx.mutiny.sqlclient.Row;
import java.util.List;
import java.util.Optional;

/** {@code version} grows with every write, also when the product is deleted and created again. */
public record Product(long id, String name, String category, long priceKobo, int stock, long version) {
    public static Product of(Row row) {
        return new Product(
                row.getLong("id"),
                row.getString("name"),
                row.getString("category"),
                row.getLong("price_kobo"),
                row.getInteger("stock"),
                row.getLong("version"));
    }

    public static long parseId(String text) {
        try {
            return Valid.number("id", Long.parseLong(text), 1, Long.MAX_VALUE);
        } catch (NumberFormatException e) {
            throw Problem.badInput("id must be a whole number from 1 to " + Long.MAX_VALUE + ", not '" + text + "'");
        }
    }

    /** The row of a statement that gives none if the product does not exist. */
    public static Row found(long id, List<Row> rows) {
        return rows.stream().findFirst().orElseThrow(() -> notFound(id));
    }

    /** The same for a cached read. */
    public static <T> T found(long id, Answer<T> answer) {
        return Optional.ofNullable(answer.value()).orElseThrow(() -> notFound(id));
    }

    private static Problem notFound(long id) {
        return new Problem(404, "There is no product " + id);
    }
}
