package io.cachelab.app.shop.catalogue;

import io.cachelab.app.shop.postgres.Postgres;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Tuple;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How many products there are, in all and in the largest categories. With this one cached value, a made-up category
 * or a page past the end is answered with no query and no new key.
 */
record CategorySizes(long products, Map<String, Long> byCategory) {
    private static final int MAX_CATEGORIES = 10_000;

    static Uni<CategorySizes> load(Postgres postgres) {
        return postgres.query("""
                        SELECT category, count(*) AS size, (sum(count(*)) OVER ())::bigint AS total
                        FROM on_sale GROUP BY category ORDER BY size DESC LIMIT $1
                        """, Tuple.of(MAX_CATEGORIES))
                .map(rows -> new CategorySizes(
                        rows.isEmpty() ? 0 : rows.get(0).getLong("total"),
                        rows.stream()
                                .collect(Collectors.toMap(
                                        row -> row.getString("category"), row -> row.getLong("size")))));
    }

    boolean knows(ListPage page) {
        return page.category() == null || byCategory.size() < MAX_CATEGORIES || byCategory.containsKey(page.category());
    }

    boolean holds(ListPage page) {
        return page.offset() < (page.category() == null ? products : byCategory.getOrDefault(page.category(), 0L));
    }
}
