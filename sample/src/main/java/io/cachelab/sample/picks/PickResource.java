package io.cachelab.sample.picks;

import io.cachelab.sample.catalogue.Book;
import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheResult;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;

@Path("/picks")
public class PickResource {
    private final Tenant tenant;

    PickResource(Tenant tenant) {
        this.tenant = tenant;
    }

    /** Ids only: a title kept here would outlive a rename, which invalidates another cache. */
    @GET
    @CacheResult(cacheName = "picks", keyGenerator = TenantKey.class)
    public List<Long> books() {
        return Pick.<Pick>list("shop = ?1 order by id", tenant.shop()).stream()
                .map(pick -> pick.book.id)
                .toList();
    }

    @POST
    @Path("/{id}")
    @Transactional
    @CacheInvalidate(cacheName = "picks", keyGenerator = TenantKey.class)
    public void add(long id) {
        Pick pick = new Pick();
        pick.shop = tenant.shop();
        pick.book = Book.<Book>findByIdOptional(id).orElseThrow(NotFoundException::new);
        pick.persist();
    }
}
