package io.cachelab.app.shop.strategy;

import io.cachelab.app.shop.outbox.Outbox;
import io.cachelab.app.shop.outbox.ShopKeys;
import io.cachelab.app.shop.product.ProductJson;
import io.cachelab.app.shop.product.Products;
import io.cachelab.cache.Answer;
import io.cachelab.cache.Cache;
import io.cachelab.cache.Policy;
import io.smallrye.mutiny.Uni;

/** The whole engine: a lease defeats late stores, and the outbox delivers what a crash or an outage leaves behind. */
final class Safe implements Strategy {
    private final Cache<ProductJson> cache;
    private final Products products;

    Safe(Outbox outbox, Products products) {
        this.cache = outbox.namespace().cache(ProductJson.CODEC);
        this.products = products;
    }

    @Override
    public Uni<Answer<ProductJson>> read(long id) {
        return cache.read(ShopKeys.product(id), Policy.SAFE, () -> products.load(id));
    }
}
