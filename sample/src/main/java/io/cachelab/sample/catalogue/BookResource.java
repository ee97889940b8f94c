package io.cachelab.sample.catalogue;

import jakarta.transaction.Transactional;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.math.BigDecimal;
import java.util.Map;

@Path("/books")
public class BookResource {
    private final Catalogue catalogue;

    BookResource(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    @GET
    @Path("/{id}")
    public Book find(long id) {
        return catalogue.find(id).orElseThrow(NotFoundException::new);
    }

    @PUT
    @Path("/{id}/title")
    public void rename(long id, String title) {
        catalogue.rename(id, title);
    }

    /** All or nothing. The invalidations leave together when the transaction ends, so it waits for Redis once. */
    @PUT
    @Path("/prices")
    @Transactional
    public void reprice(Map<Long, BigDecimal> prices) {
        prices.forEach(catalogue::reprice);
    }
}
