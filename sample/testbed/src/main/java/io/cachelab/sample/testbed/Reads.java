package io.cachelab.sample.testbed;

import io.cachelab.sample.catalogue.Author;
import io.cachelab.sample.catalogue.Book;
import io.quarkus.cache.CacheKey;
import io.quarkus.cache.CacheResult;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Optional;

/** Steps that read through a cache. A step's gate stands inside its load. */
@Singleton
class Reads implements Steps.Source {
    static final String TITLES = "titles";

    private final Rows rows;

    Reads(Rows rows) {
        this.rows = rows;
    }

    @Override
    public void addTo(Steps steps) {
        steps.question("read", call -> title(call.id(), call));
        steps.question("read-late", call -> titleAfterTheGate(call.id(), call));
        steps.question("read-twice", call -> titleByWayOfAnother(call.id(), call));
        steps.question("read-or-write", call -> retitleOnMiss(call.id(), call));
        steps.question("read-slowly", call -> slowTitle(call.id(), call));
        steps.question("read-optional", call -> optionalTitle(call.id(), call));
        steps.question("find-or-create", call -> authorNamedAfter(call.id(), call));
    }

    @CacheResult(cacheName = TITLES)
    String title(@CacheKey long id, Call call) {
        return call.inside(rows.find(id).title);
    }

    /** Needs a connection only once the gate has opened. */
    @CacheResult(cacheName = TITLES)
    String titleAfterTheGate(@CacheKey long id, Call call) {
        call.inside();
        return rows.find(id).title;
    }

    @CacheResult(cacheName = TITLES)
    String titleByWayOfAnother(@CacheKey long id, Call call) {
        return title(id, call);
    }

    @CacheResult(cacheName = TITLES)
    String retitleOnMiss(@CacheKey long id, Call call) {
        rows.lock(id).title = call.text();
        return call.inside(call.text());
    }

    /** Slow enough for a herd to gather at each expiry. */
    @CacheResult(cacheName = "brief")
    String slowTitle(@CacheKey long id, Call call) throws InterruptedException {
        Thread.sleep(100);
        return call.inside(rows.find(id).title);
    }

    @CacheResult(cacheName = "optional")
    Optional<String> optionalTitle(@CacheKey long id, Call call) {
        return call.inside(Book.<Book>findByIdOptional(id).map(book -> book.title));
    }

    @Transactional
    @CacheResult(cacheName = "authors")
    long authorNamedAfter(@CacheKey long number, Call call) {
        String name = "Author " + number;
        Author author = Author.<Author>find("name", name).firstResultOptional().orElseGet(() -> {
            Author created = new Author();
            created.name = name;
            created.persist();
            return created;
        });
        return call.inside(author.id);
    }
}
