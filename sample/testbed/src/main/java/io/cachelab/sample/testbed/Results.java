package io.cachelab.sample.testbed;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.cachelab.sample.catalogue.Book;
import io.quarkus.cache.CacheKey;
import io.quarkus.cache.CacheResult;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Steps that cache what JSON would not bring back as it was. Each answers with the details that would be lost. */
@Singleton
class Results implements Steps.Source {
    record Sale(Date at) {}

    record Offer(
            @JsonFormat(pattern = "yyyy-MM-dd'T'HH:mm") LocalDateTime ends,
            @JsonIgnore String code,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> terms) {}

    /** A test gives one replica a version of this class with another field. */
    public static class Blurb {
        public String text = "";
    }

    private final Rows rows;

    Results(Rows rows) {
        this.rows = rows;
    }

    @Override
    public void addTo(Steps steps) {
        steps.question("entity", call -> describe(entity(call.id(), call)));
        steps.question(
                "map",
                call -> typed(new TreeMap<>(map(call.id(), call)).values().toArray()));
        steps.question(
                "rows",
                call -> rows(call.id(), call).stream().map(Results::typed).toList());
        steps.question("timestamp", call -> describe(sale(call.id(), call)));
        steps.question("annotated", call -> offer(call.id(), call));
        steps.question("tree", call -> typed(tree(call.id(), call).get("price")));
        steps.question("blurb", call -> blurb(call.id(), call).text);
        steps.action("edit-cached", call -> entity(call.id(), call).title = call.text());
    }

    @CacheResult(cacheName = "entity")
    Book entity(@CacheKey long id, Call call) {
        return call.inside(Book.<Book>find("from Book b join fetch b.author join fetch b.editions where b.id = ?1", id)
                .singleResult());
    }

    @CacheResult(cacheName = "map")
    Map<String, Object> map(@CacheKey long id, Call call) {
        return call.inside(Map.of("n", 500L, "s", "x"));
    }

    @CacheResult(cacheName = "rows")
    List<Object[]> rows(@CacheKey long id, Call call) {
        return call.inside(Book.getEntityManager()
                .createQuery(
                        "select format, cost, count(*) from Edition where book.id = ?1 group by 1, 2 order by 1",
                        Object[].class)
                .setParameter(1, id)
                .getResultList());
    }

    @CacheResult(cacheName = "timestamp")
    Sale sale(@CacheKey long id, Call call) {
        return call.inside(new Sale(Timestamp.from(Instant.parse("2024-05-06T07:08:09.123456Z"))));
    }

    @CacheResult(cacheName = "annotated")
    Offer offer(@CacheKey long id, Call call) {
        return call.inside(new Offer(LocalDateTime.parse("2024-05-06T07:08:09"), "staff", List.of()));
    }

    @CacheResult(cacheName = "tree")
    JsonNode tree(@CacheKey long id, Call call) {
        return call.inside(
                JsonNodeFactory.instance.objectNode().set("price", new DecimalNode(new BigDecimal("10.50"))));
    }

    @CacheResult(cacheName = "blurbs")
    Blurb blurb(@CacheKey long id, Call call) {
        Blurb blurb = new Blurb();
        blurb.text = rows.find(id).title;
        return call.inside(blurb);
    }

    @SuppressWarnings("ReferenceEquality") // A copy of the book would be equal, too.
    private static String describe(Book book) {
        List<String> editions = book.editions.stream()
                .map(edition -> edition.format + " " + edition.cost + (edition.book == book ? " of it" : " of another"))
                .toList();
        return "%s by %s, %s, version %d, %s"
                .formatted(book.title, book.author.name, book.price, book.version, editions);
    }

    @SuppressWarnings("JavaUtilDate") // Entities have such fields.
    private static String describe(Sale sale) {
        return sale.at().getClass().getSimpleName() + " " + sale.at().toInstant();
    }

    private static String typed(Object... values) {
        return Arrays.stream(values)
                .map(value -> value.getClass().getSimpleName() + " " + value)
                .collect(joining(", "));
    }
}
