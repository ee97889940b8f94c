package io.cachelab.app.shop.cart;

import static java.util.Objects.requireNonNullElse;

import io.cachelab.app.replica.ReplicaSettings;
import io.cachelab.app.shop.http.Served;
import io.cachelab.app.shop.http.Valid;
import io.cachelab.cache.Source;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

/** A customer's cart and checkout. The lab has no accounts: the id in the path is the customer. */
@Path("/customers/{id}")
public final class CustomerResource {
    private final Carts carts;
    private final Checkout checkout;
    private final ReplicaSettings replica;

    CustomerResource(Carts carts, Checkout checkout, ReplicaSettings replica) {
        this.carts = carts;
        this.checkout = checkout;
        this.replica = replica;
    }

    @GET
    @Path("cart")
    public Uni<Served<Cart>> cart(@PathParam("id") String id) {
        return carts.read(Valid.customerId(id))
                .map(answer -> Served.of(requireNonNullElse(answer.value(), Cart.EMPTY), answer.source(), replica));
    }

    @PUT
    @Path("cart")
    public Uni<Served<Cart>> replaceCart(@PathParam("id") String id, byte[] body) {
        return carts.replace(Valid.customerId(id), Cart.parse(body))
                .map(cart -> Served.of(cart, Source.DATABASE, replica));
    }

    @POST
    @Path("checkout")
    public Uni<Checkout.Receipt> checkout(@PathParam("id") String id) {
        return checkout.of(Valid.customerId(id));
    }
}
