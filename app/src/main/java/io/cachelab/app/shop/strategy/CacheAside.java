package io.cachelab.app.shop.strategy;

import io.cachelab.app.shop.outbox.ShopKeys;
import io.cachelab.app.shop.product.ProductJson;
import io.cachelab.app.shop.product.Products;
import io.cachelab.cache.Answer;
import io.cachelab.cache.Cache;
import io.cachelab.cache.Namespace;
import io.cachelab.cache.Policy;
import io.smallrye.mutiny.Uni;

/** The read that the recipes share: look in Redis, and on a miss load and store, whatever happened in between. */
abstract class CacheAside implements Strategy {
    final Namespace namespace;
    final Cache<ProductJson> cache;
    final Products products;

    CacheAside(Namespace namespace, Products products) {
        this.namespace = namespace;
        this.cache = namespace.cache(ProductJson.CODEC);
        this.products = products;
    }

    @Override
    public Uni<Answer<ProductJson>> read(long id) {
        return readUnder(ShopKeys.product(id), id);
    }

    final Uni<Answer<ProductJson>> readUnder(String key, long id) {
        return cache.read(key, Policy.CACHE_ASIDE, () -> products.load(id));
    }
}
