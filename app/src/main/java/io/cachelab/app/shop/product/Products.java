package io.cachelab.app.shop.product;

import io.cachelab.app.shop.outbox.Outbox;
import io.cachelab.app.shop.postgres.Postgres;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.inject.Singleton;

/** The products table. Every write, whatever strategy asked for it, reaches the safe cache through the outbox. */
@Singleton
public final class Products {
    private static final String PUT = recorded("""
            INSERT INTO products AS old (id, name, category, price_kobo, stock) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (id) DO UPDATE
            SET name = $2, category = $3, price_kobo = $4, stock = $5, was_in = old.category, version = old.version + 1
            """);
    private static final String PATCH = recorded("""
            UPDATE on_sale
            SET name = coalesce($2, name), category = coalesce($3, category), price_kobo = coalesce($4, price_kobo),
                stock = coalesce($5, stock), was_in = category, version = version + 1
            WHERE id = $1
            """);
    private static final String DELETE = recorded(
            "UPDATE on_sale SET category = NULL, views = 0, was_in = category, version = version + 1 WHERE id = $1");

    private final Postgres postgres;
    private final Outbox outbox;

    Products(Postgres postgres, Outbox outbox) {
        this.postgres = postgres;
        this.outbox = outbox;
    }

    /**
     * Makes one statement of a write to products and its rows in the outbox. The write must set {@code was_in}.
     *
     * <p>It also returns the product's earlier moves that are still undelivered. Otherwise this write could be
     * acknowledged while a list that the product left just before still showed an older version.
     */
    public static String recorded(String write) {
        return "WITH written AS (" + write + " RETURNING *)," + """
                changes AS (
                    INSERT INTO outbox (kind, subject, from_category, to_category)
                    SELECT 'PRODUCT', id::text, was_in, category FROM written RETURNING *)
                SELECT * FROM written, LATERAL (
                    SELECT * FROM changes WHERE subject = id::text UNION ALL SELECT * FROM undelivered_moves(id)) AS owed
                """;
    }

    /** A null item if there is no such product. */
    public Uni<ProductJson> load(long id) {
        return postgres.query("SELECT * FROM on_sale WHERE id = $1", Tuple.of(id))
                .map(rows -> rows.isEmpty() ? null : new ProductJson(Product.of(rows.get(0))));
    }

    public Uni<Product> put(long id, ProductFields fields) {
        return write(PUT, id, fields);
    }

    public Uni<Product> patch(long id, ProductFields fields) {
        return write(PATCH, id, fields);
    }

    private Uni<Product> write(String statement, long id, ProductFields fields) {
        Tuple arguments = Tuple.of(id, fields.name(), fields.category(), fields.priceKobo(), fields.stock());
        return outbox.commit(postgres.transaction(sql -> Postgres.rows(sql, statement, arguments)))
                .map(rows -> Product.of(Product.found(id, rows)));
    }

    /** The reviews go in a second statement, which sees those that were added while the first waited for its lock. */
    public Uni<Void> delete(long id) {
        return outbox.commit(postgres.transaction(sql -> Postgres.rows(sql, DELETE, Tuple.of(id))
                        .invoke(rows -> Product.found(id, rows))
                        .call(() -> Postgres.rows(sql, "DELETE FROM reviews WHERE product_id = $1", Tuple.of(id)))))
                .replaceWithVoid();
    }
}
