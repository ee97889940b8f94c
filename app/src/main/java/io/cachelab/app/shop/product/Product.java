package io.cachelab.app.shop.product;

import io.cachelab.app.http.Problem;
import io.vertx.mutiny.sqlclient.Row;
import java.util.List;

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

    public static Problem notFound(long id) {
        return new Problem(404, "There is no product " + id);
    }

    /** The row of a statement that gives none if the product does not exist. */
    public static Row found(long id, List<Row> rows) {
        if (rows.isEmpty()) {
            throw notFound(id);
        }
        return rows.get(0);
    }
}
