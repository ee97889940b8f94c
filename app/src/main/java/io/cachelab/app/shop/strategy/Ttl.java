package io.cachelab.app.shop.strategy;

import io.cachelab.app.shop.product.Products;
import io.cachelab.cache.Namespace;

/** Never invalidates. After a write the old value is served until it expires. */
final class Ttl extends Cached {
    Ttl(Namespace namespace, Products products) {
        super(namespace, products);
    }
}
