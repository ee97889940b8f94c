package io.cachelab.sample.testbed;

import io.cachelab.sample.catalogue.Book;
import io.cachelab.sample.catalogue.Edition;
import io.quarkus.cache.CacheKey;
import io.quarkus.cache.CacheResult;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.hibernate.Hibernate;

/** Steps whose results no cache can keep, each named as its cache is. Each answers true if it got its result intact. */
@Singleton
class Unstorable implements Steps.Source {
    record Download(InputStream content) {}

    record Excerpt(Reader pages) {}

    record Search(Stream<String> matches) {}

    record Teaser(Supplier<String> wording) {}

    record Job(Thread worker, List<String> notes) {}

    @Override
    public void addTo(Steps steps) {
        steps.question("response", call -> response(call.id(), call).getStatus() == 202);
        steps.question("lazy-collection", call -> isLazy(lazyCollection(call.id(), call).editions));
        steps.question("lazy-reference", call -> isLazy(lazyReference(call.id(), call).author));
        steps.question(
                "lazy-in-list", call -> isLazy(lazyInList(call.id(), call).get(0).book));
        steps.question(
                "lazy-in-map",
                call -> lazyInMap(call.id(), call).values().stream().allMatch(book -> isLazy(book.editions)));
        steps.question(
                "lazy-in-optional",
                call -> isLazy(lazyInOptional(call.id(), call).orElseThrow().editions));
        steps.question(
                "input-stream", call -> download(call.id(), call).content().read() == 7);
        steps.question("reader", call -> excerpt(call.id(), call).pages().read() == 'x');
        steps.question("stream", call -> search(call.id(), call).matches().count() == 1);
        steps.question("lambda", call -> teaser(call.id(), call).wording().get().equals("No. " + call.id()));
        steps.question("thread", call -> isFirstToUse(job(call.id(), call).notes()));
        steps.question("fetched-or-not", call -> isLazy(fetchedOrNot(call.id(), call).editions));
    }

    private static boolean isLazy(Object association) {
        return !Hibernate.isInitialized(association);
    }

    private static boolean isFirstToUse(List<String> notes) {
        synchronized (notes) {
            notes.add("used");
            return notes.size() == 1;
        }
    }

    private static Book withAuthor(long id) {
        return Book.<Book>find("from Book b join fetch b.author where b.id = ?1", id)
                .singleResult();
    }

    @CacheResult(cacheName = "response")
    Response response(@CacheKey long id, Call call) {
        return call.inside(Response.accepted("Soon").build());
    }

    @CacheResult(cacheName = "lazy-collection")
    Book lazyCollection(@CacheKey long id, Call call) {
        return call.inside(withAuthor(id));
    }

    @CacheResult(cacheName = "lazy-reference")
    Book lazyReference(@CacheKey long id, Call call) {
        return call.inside(Book.<Book>find("from Book b join fetch b.editions where b.id = ?1", id)
                .singleResult());
    }

    @CacheResult(cacheName = "lazy-in-list")
    List<Edition> lazyInList(@CacheKey long id, Call call) {
        return call.inside(Edition.<Edition>list("book.id", id));
    }

    @CacheResult(cacheName = "lazy-in-map")
    Map<Long, Book> lazyInMap(@CacheKey long id, Call call) {
        return call.inside(Map.of(id, withAuthor(id)));
    }

    @CacheResult(cacheName = "lazy-in-optional")
    Optional<Book> lazyInOptional(@CacheKey long id, Call call) {
        return call.inside(Optional.of(withAuthor(id)));
    }

    @CacheResult(cacheName = "input-stream")
    Download download(@CacheKey long id, Call call) {
        return call.inside(new Download(new ByteArrayInputStream(new byte[] {7})));
    }

    @CacheResult(cacheName = "reader")
    Excerpt excerpt(@CacheKey long id, Call call) {
        return call.inside(new Excerpt(new StringReader("x")));
    }

    @CacheResult(cacheName = "stream")
    Search search(@CacheKey long id, Call call) {
        return call.inside(new Search(Stream.of("Emma")));
    }

    @CacheResult(cacheName = "lambda")
    Teaser teaser(@CacheKey long id, Call call) {
        return call.inside(new Teaser(() -> "No. " + id));
    }

    @CacheResult(cacheName = "thread")
    Job job(@CacheKey long id, Call call) {
        return call.inside(new Job(Thread.currentThread(), new ArrayList<>()));
    }

    /** Can be stored if the step's text is "fetched". */
    @CacheResult(cacheName = "fetched-or-not")
    Book fetchedOrNot(@CacheKey long id, Call call) {
        Book book = withAuthor(id);
        if (call.text().equals("fetched")) {
            Hibernate.initialize(book.editions);
        }
        return call.inside(book);
    }
}
