package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.quarkus.deployment.Library.Author;
import io.cachelab.quarkus.deployment.Library.Book;
import io.cachelab.quarkus.deployment.Library.Chapter;
import io.cachelab.quarkus.deployment.Library.Press;
import io.cachelab.quarkus.deployment.Library.Publisher;
import io.cachelab.quarkus.deployment.Library.Row;
import io.cachelab.quarkus.values.Packed;
import io.cachelab.quarkus.values.Values;
import io.cachelab.testkit.PostgresServer;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.QuarkusUnitTest;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Entities as Quarkus enhances them, on real PostgreSQL. */
class EntityValuesTest {
    private static final String URL_PROPERTY = "library.jdbc-url";
    private static final List<Class<?>> KNOWN = List.of(Book.class, Press.class);
    private static final AtomicLong IDS = new AtomicLong();
    private static PostgresServer server;

    @RegisterExtension
    static final QuarkusUnitTest APP = new QuarkusUnitTest()
            .withApplicationRoot(root -> root.addClasses(Library.class, Extensions.class))
            .setForcedDependencies(Extensions.named("quarkus-hibernate-orm", "quarkus-jdbc-postgresql"))
            .withConfiguration("""
                    quarkus.devservices.enabled=false
                    quarkus.http.test-port=0
                    quarkus.cache.enabled=false
                    quarkus.datasource.jdbc.url=${%s}
                    quarkus.datasource.username=%s
                    quarkus.datasource.password=%s
                    quarkus.hibernate-orm.schema-management.strategy=create
                    quarkus.hibernate-orm.statistics=true
                    """.formatted(URL_PROPERTY, PostgresServer.USER, PostgresServer.PASSWORD))
            .setBeforeAllCustomizer(() -> {
                server = PostgresServer.start();
                System.setProperty(URL_PROPERTY, server.jdbcUrl());
            })
            .setAfterAllCustomizer(() -> server.close());

    @Inject
    EntityManager entities;

    private final Values values = new Values(KNOWN, false);
    private long id;

    @BeforeEach
    void insertABook() {
        id = IDS.addAndGet(10);
        Book book = row(new Book(), id);
        book.title = "Arrow of God";
        book.blurb = "A priest";
        book.shelf = new Library.Shelf();
        book.shelf.room = "East";
        book.author = row(new Author(), id);
        book.author.name = "Achebe";
        Press press = row(new Press(), id);
        press.name = "Heinemann";
        press.university = "None";
        book.publisher = press;
        book.review(id);
        book.review(id + 1);
        Chapter chapter = row(new Chapter(), id);
        chapter.book = book;
        book.chapters.add(chapter);
        book.prices.put("NGN", 500);
        book.tags.addAll(List.of("novel", "1964"));
        inTransaction(() -> {
            Stream.of(book.author, press, book).forEach(entities::persist);
            return book;
        });
    }

    private static <T extends Row> T row(T row, long id) {
        row.id = id;
        return row;
    }

    private static <T> T inTransaction(Callable<T> work) {
        return QuarkusTransaction.requiringNew().call(work);
    }

    private Book bookWithout(String attribute) {
        Book book = entities.find(Book.class, id);
        book.loadAllBut(attribute);
        return book;
    }

    /** With the session open, where touching anything lazy would succeed. */
    private Packed packWithoutAQuery(Object value) throws ReflectiveOperationException {
        long before = statements();
        Packed packed = values.pack(value);
        assertThat(statements()).isPositive().isEqualTo(before);
        return packed;
    }

    /** By reflection, so that Hibernate stays off the other tests' class path. */
    private long statements() throws ReflectiveOperationException {
        Class<?> type = Class.forName("org.hibernate.SessionFactory");
        Method getter = type.getMethod("getStatistics");
        Object statistics = getter.invoke(entities.getEntityManagerFactory().unwrap(type));
        return (long)
                getter.getReturnType().getMethod("getPrepareStatementCount").invoke(statistics);
    }

    private Object hit(Callable<Object> load) throws IOException {
        Packed packed = inTransaction(() -> packWithoutAQuery(load.call()));
        return new Values(KNOWN, false).decode(values.encode(packed)).open();
    }

    @Test
    void aLoadedEntityComesBackWholeAndPlain() throws IOException {
        Book hit = (Book) hit(() -> bookWithout("nothing"));

        assertThat(List.of(hit.title, hit.blurb, hit.shelf.room, hit.author.name))
                .containsExactly("Arrow of God", "A priest", "East", "Achebe");
        assertThat(hit.publisher)
                .isInstanceOfSatisfying(
                        Press.class, press -> assertThat(press.university).isEqualTo("None"));
        assertThat(hit.reviews)
                .isExactlyInstanceOf(ArrayList.class)
                .extracting(Row::id)
                .containsExactly(id, id + 1);
        assertThat(hit.reviews).allMatch(review -> review.book == hit);
        assertThat(hit.chapters).isExactlyInstanceOf(LinkedHashSet.class);
        assertThat(hit.chapters.contains(row(new Chapter(), id))).isTrue();
        assertThat(hit.prices).isExactlyInstanceOf(LinkedHashMap.class).isEqualTo(Map.of("NGN", 500));
        assertThat(hit.tags).isExactlyInstanceOf(TreeSet.class).containsExactly("1964", "novel");
    }

    @Test
    void whatAQueryFetchedCountsAsLoaded() throws IOException {
        Book hit = (Book) hit(() -> {
            Book book =
                    entities.createQuery("""
                            from Book b join fetch b.author join fetch b.publisher join fetch b.reviews
                            join fetch b.prices join fetch b.tags where b.id = :id""", Book.class).setParameter("id", id).getSingleResult();
            book.loadAllBut("reviews");
            return book;
        });

        assertThat(hit.reviews).extracting(Row::id).contains(id, id + 1);
    }

    @Test
    void aLoadedProxyBecomesItsEntity() throws IOException {
        List<?> hit = (List<?>) hit(() -> {
            Publisher proxy = entities.getReference(Publisher.class, id);
            assertThat(proxy.getClass().getName()).contains("HibernateProxy");
            assertThat(proxy.name()).isEqualTo("Heinemann");
            return List.of(proxy, entities.find(Press.class, id), Set.of(proxy));
        });

        assertThat(hit.get(0)).isExactlyInstanceOf(Press.class).isSameAs(hit.get(1));
    }

    @Test
    void mergeSavesWhatWasChangedInAHit() throws IOException {
        Book hit = (Book) hit(() -> bookWithout("nothing"));
        assertThat(inTransaction(() -> entities.contains(hit))).isFalse();
        hit.rename("No Longer at Ease");
        hit.blurb = "A clerk";
        hit.shelf.room = "West";
        hit.reviews.remove(0);
        hit.review(id + 2);
        hit.tags.add("Lagos");

        inTransaction(() -> entities.merge(hit));

        Book saved = (Book) hit(() -> bookWithout("nothing"));
        assertThat(List.of(saved.title, saved.blurb, saved.shelf.room))
                .containsExactly("No Longer at Ease", "A clerk", "West");
        assertThat(saved.reviews).extracting(Row::id).containsExactly(id + 1, id + 2);
        assertThat(saved.tags).containsExactly("1964", "Lagos", "novel");
        assertThat(saved.version).isGreaterThan(hit.version);
    }

    @Test
    void packingLeavesAManagedEntitysChangesToBeSaved() throws IOException {
        inTransaction(() -> {
            Book book = bookWithout("nothing");
            book.rename("Anthills");
            return packWithoutAQuery(book);
        });

        assertThat(((Book) hit(() -> bookWithout("nothing"))).title).isEqualTo("Anthills");
    }

    @ParameterizedTest
    @CsvSource({
        "reviews, an association",
        "chapters, an association",
        "prices, an association",
        "tags, an association",
        "author, an association",
        "publisher, an association",
        "blurb, a lazy attribute"
    })
    void whatWasNotLoadedIsNamedAndStaysUnloaded(String attribute, String kind) {
        Packed packed = inTransaction(() -> packWithoutAQuery(List.of(bookWithout(attribute))));

        assertThat(packed.fault()).isEqualTo("Book." + attribute + " is " + kind + " that was not loaded");
    }

    @Test
    void anAdditionDoesNotMakeACollectionLoaded() {
        Packed packed = inTransaction(() -> {
            Book book = bookWithout("reviews");
            book.review(id + 2);
            return packWithoutAQuery(book);
        });

        assertThat(packed.fault()).isEqualTo("Book.reviews is an association that was not loaded");
    }

    @Test
    void anUnloadedCollectionIsNotLoadedThroughAViewOfIt() {
        Packed packed = inTransaction(() -> packWithoutAQuery(
                Collections.unmodifiableList(bookWithout("reviews").reviews())));

        assertThat(packed.fault()).endsWith("is an association that was not loaded");
    }
}
