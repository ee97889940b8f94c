package io.cachelab.sample.catalogue;

import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheKey;
import io.quarkus.cache.CacheResult;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.NotFoundException;
import java.math.BigDecimal;
import java.util.Optional;

@ApplicationScoped
public class Catalogue {
    /** A detached copy. The query fetches both associations: a result with an unloaded one is not stored. */
    @CacheResult(cacheName = "books")
    public Optional<Book> find(long id) {
        return Book.<Book>find("from Book b join fetch b.author left join fetch b.editions where b.id = ?1", id)
                .singleResultOptional();
    }

    @Transactional
    @CacheInvalidate(cacheName = "books")
    public void rename(@CacheKey long id, String title) {
        managed(id).title = title;
    }

    @Transactional
    @CacheInvalidate(cacheName = "books")
    public void reprice(@CacheKey long id, BigDecimal price) {
        managed(id).price = price;
    }

    /** Writes go to the session's own entity. Hibernate would not see a change to a cached copy. */
    private static Book managed(long id) {
        return Book.<Book>findByIdOptional(id).orElseThrow(NotFoundException::new);
    }
}
