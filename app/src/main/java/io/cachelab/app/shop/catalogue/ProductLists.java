package io.cachelab.app.shop.catalogue;

import static java.util.Objects.requireNonNull;

import io.cachelab.app.shop.outbox.Outbox;
import io.cachelab.app.shop.outbox.ShopKeys;
import io.cachelab.app.shop.postgres.Postgres;
import io.cachelab.app.shop.product.Product;
import io.cachelab.cache.Answer;
import io.cachelab.cache.Cache;
import io.cachelab.cache.Codec;
import io.cachelab.cache.Namespace;
import io.cachelab.cache.Policy;
import io.cachelab.cache.Source;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.inject.Singleton;
import java.util.List;

/** The cached lists of products. A page carries its category's tag, so one invalidation reaches every page and order. */
@Singleton
public final class ProductLists {
    /** One list, or one page of it. */
    public record Items(List<Product> items) {}

    private final Postgres postgres;
    private final Namespace namespace;
    private final Cache<Items> lists;
    private final Cache<CategorySizes> categorySizes;

    ProductLists(Postgres postgres, Outbox outbox) {
        this.postgres = postgres;
        this.namespace = outbox.namespace();
        this.lists = namespace.cache(Codec.json(Items.class));
        this.categorySizes = namespace.cache(Codec.json(CategorySizes.class));
    }

    Uni<Answer<Items>> featured() {
        return lists.read(
                ShopKeys.FEATURED,
                Policy.SAFE,
                () -> load("SELECT * FROM on_sale WHERE featured ORDER BY id", Tuple.tuple()));
    }

    Uni<Answer<Items>> page(ListPage page) {
        return categorySizes
                .read(ShopKeys.CATEGORY_SIZES, Policy.SAFE, () -> CategorySizes.load(postgres))
                .chain(answer -> {
                    CategorySizes sizes = requireNonNull(answer.value());
                    if (sizes.holds(page)) {
                        Policy tagged = Policy.SAFE.withTags(List.of(ShopKeys.listTag(page.category())));
                        return lists.read(page.key(), tagged, () -> load(page));
                    }
                    return sizes.knows(page)
                            ? Uni.createFrom().item(new Answer<>(new Items(List.of()), answer.source()))
                            : load(page).map(items -> new Answer<>(items, Source.DATABASE));
                });
    }

    String redisKey(ListPage page) {
        return namespace.redisKey(page.key());
    }

    private Uni<Items> load(ListPage page) {
        String order = " ORDER BY " + page.orderBy() + " OFFSET $1 LIMIT " + ListPage.SIZE;
        return page.category() == null
                ? load("SELECT * FROM on_sale" + order, Tuple.of(page.offset()))
                : load("SELECT * FROM on_sale WHERE category = $2" + order, Tuple.of(page.offset(), page.category()));
    }

    private Uni<Items> load(String sql, Tuple arguments) {
        return postgres.query(sql, arguments)
                .map(rows -> new Items(rows.stream().map(Product::of).toList()));
    }
}
