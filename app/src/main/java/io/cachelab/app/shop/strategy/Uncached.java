package io.cachelab.app.shop.strategy;

import io.cachelab.app.shop.product.ProductJson;
import io.cachelab.app.shop.product.Products;
import io.cachelab.cache.Answer;
import io.cachelab.cache.Source;
import io.smallrye.mutiny.Uni;

/** The control: every read is a query, and nothing is stored. */
final class Uncached implements Strategy {
    private final Products products;

    Uncached(Products products) {
        this.products = products;
    }

    @Override
    public Uni<Answer<ProductJson>> read(long id) {
        return products.load(id).map(product -> new Answer<>(product, Source.DATABASE));
    }
}
