package io.cachelab.loadgen.verify.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An answered GET of a product or a list. {@code from} is the tier that the shop named. */
public record Read(Span span, String target, String from, List<Product> products) {
    @Nullable
    Product find(long id) {
        for (Product product : products) {
            if (product.id() == id) {
                return product;
            }
        }
        return null;
    }
}
