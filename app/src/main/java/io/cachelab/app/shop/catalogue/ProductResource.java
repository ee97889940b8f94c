package io.cachelab.app.shop.catalogue;

import static java.util.Objects.requireNonNull;

import io.cachelab.app.replica.ReplicaSettings;
import io.cachelab.app.shop.http.Served;
import io.cachelab.app.shop.http.Valid;
import io.cachelab.app.shop.product.Product;
import io.cachelab.app.shop.product.ProductFields;
import io.cachelab.app.shop.product.Products;
import io.cachelab.app.shop.strategy.Strategies;
import io.cachelab.cache.Answer;
import io.cachelab.cache.Source;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;

/** Lists and writes. {@link ProductRoute} reads one product. */
@Path("/products")
public final class ProductResource {
    private final Products products;
    private final Strategies strategies;
    private final Lists lists;
    private final ReplicaSettings replica;

    ProductResource(Products products, Strategies strategies, Lists lists, ReplicaSettings replica) {
        this.products = products;
        this.strategies = strategies;
        this.lists = lists;
        this.replica = replica;
    }

    @GET
    public Uni<Served<Lists.Items>> list(@Context HttpServerRequest request) {
        ListPage page = ListPage.of(request);
        request.response().putHeader("X-Cache-Key", lists.redisKey(page));
        return lists.page(page).map(this::served);
    }

    @GET
    @Path("featured")
    public Uni<Served<Lists.Items>> featured() {
        return lists.featured().map(this::served);
    }

    @PUT
    @Path("{id}")
    public Uni<Served<Product>> put(@PathParam("id") String id, byte[] body) {
        return products.put(Valid.productId(id), ProductFields.all(body)).map(this::written);
    }

    @PATCH
    @Path("{id}")
    public Uni<Served<Product>> patch(@PathParam("id") String idText, @Context HttpServerRequest request, byte[] body) {
        long id = Valid.productId(idText);
        return strategies
                .askedFor(request)
                .write(id, products.patch(id, ProductFields.some(body)))
                .map(this::written);
    }

    @DELETE
    @Path("{id}")
    public Uni<Void> delete(@PathParam("id") String id) {
        return products.delete(Valid.productId(id));
    }

    private Served<Lists.Items> served(Answer<Lists.Items> answer) {
        return Served.of(requireNonNull(answer.value()), answer.source(), replica);
    }

    private Served<Product> written(Product product) {
        return Served.of(product, Source.DATABASE, replica);
    }
}
