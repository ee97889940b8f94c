package io.cachelab.app.shop.cart;

import static java.util.Objects.requireNonNullElse;

import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Provenance;
import io.cachelab.app.http.Provenance.Stamped;
import io.cachelab.cache.Source;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.regex.Pattern;

/** A customer's cart and checkout. The lab has no accounts: the id in the path is the customer. */
@Path("/customers/{id}")
public final class CustomerResource {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9_.@:-]{1,64}");

    private final Carts carts;
    private final Checkout checkout;
    private final Provenance provenance;

    CustomerResource(Carts carts, Checkout checkout, Provenance provenance) {
        this.carts = carts;
        this.checkout = checkout;
        this.provenance = provenance;
    }

    @GET
    @Path("cart")
    public Uni<Stamped<Cart>> cart(@PathParam("id") String id) {
        return carts.read(customer(id))
                .map(answer -> provenance.stamp(requireNonNullElse(answer.value(), Cart.EMPTY), answer.source()));
    }

    @PUT
    @Path("cart")
    public Uni<Stamped<Cart>> replaceCart(@PathParam("id") String id, byte[] body) {
        return carts.replace(customer(id), Cart.parse(body)).map(cart -> provenance.stamp(cart, Source.DATABASE));
    }

    @POST
    @Path("checkout")
    public Uni<Checkout.Receipt> checkout(@PathParam("id") String id) {
        return checkout.of(customer(id));
    }

    private static String customer(String id) {
        if (!ID.matcher(id).matches()) {
            throw Problem.badInput("id must be 1 to 64 letters, digits or any of _.@:-");
        }
        return id;
    }
}
