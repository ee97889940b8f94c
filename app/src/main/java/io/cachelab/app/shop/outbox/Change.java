package io.cachelab.app.shop.outbox;

import io.vertx.mutiny.sqlclient.Row;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row of the outbox. It records what changed and not which keys, so that it outlives a change in their shape. */
record Change(
        long id,
        Kind kind,
        String subject,
        @Nullable String fromCategory,
        @Nullable String toCategory) {
    enum Kind {
        PRODUCT,
        REVIEWS,
        CART
    }

    static Change of(Row row) {
        return new Change(
                row.getLong("change_id"),
                Kind.valueOf(row.getString("kind")),
                row.getString("subject"),
                row.getString("from_category"),
                row.getString("to_category"));
    }

    Stream<String> keys() {
        return switch (kind) {
            case PRODUCT -> productKeys(Long.parseLong(subject));
            case REVIEWS -> Stream.of(ShopKeys.reviews(Long.parseLong(subject)));
            case CART -> Stream.of(ShopKeys.cart(subject));
        };
    }

    private Stream<String> productKeys(long product) {
        Stream<String> copies = Stream.of(ShopKeys.product(product), ShopKeys.reviews(product), ShopKeys.FEATURED);
        return Objects.equals(fromCategory, toCategory)
                ? copies
                : Stream.concat(copies, Stream.of(ShopKeys.CATEGORY_SIZES));
    }

    Stream<String> tags() {
        return kind == Kind.PRODUCT ? Stream.of(null, fromCategory, toCategory).map(ShopKeys::listTag) : Stream.empty();
    }
}
