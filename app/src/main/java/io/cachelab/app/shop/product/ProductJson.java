package io.cachelab.app.shop.product;

import io.cachelab.cache.Codec;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A product as it is cached: already encoded, so that a hit copies bytes and does nothing else. */
public final class ProductJson {
    private static final Codec<Product> JSON = Codec.json(Product.class);

    /** Decoding goes through {@link Product}, so an entry of another shape is a miss and never reaches a client. */
    public static final Codec<ProductJson> CODEC = new Codec<>() {
        @Override
        public byte[] encode(ProductJson value) {
            return value.bytes;
        }

        @Override
        public ProductJson decode(byte[] bytes) throws IOException {
            return new ProductJson(JSON.decode(bytes));
        }
    };

    private final byte[] bytes;

    public ProductJson(Product product) {
        try {
            this.bytes = JSON.encode(product);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The object, with {@code ending} in place of its closing brace. */
    public Buffer endedWith(byte[] ending) {
        return Buffer.buffer(bytes.length + ending.length)
                .appendBytes(bytes, 0, bytes.length - 1)
                .appendBytes(ending);
    }
}
