package io.cachelab.app.shop.strategy;

import io.cachelab.app.shop.product.Products;
import io.cachelab.cache.Namespace;
import io.cachelab.cache.Policy;

/** The whole engine: a lease defeats late stores, and the outbox delivers what a crash or an outage leaves behind. */
final class Safe extends Cached {
    Safe(Namespace namespace, Products products) {
        super(namespace, products);
    }

    @Override
    Policy policy() {
        return Policy.SAFE;
    }
}
