package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Basic;
import jakarta.persistence.CascadeType;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Entities with each kind of lazy state. The methods are there because only an entity's own code is enhanced. */
final class Library {
    private Library() {}

    @MappedSuperclass
    public abstract static class Row {
        @Id
        Long id;

        @Version
        int version;

        @Override
        public boolean equals(Object other) {
            return other instanceof Row row && id().equals(row.id());
        }

        @Override
        public int hashCode() {
            return id().hashCode();
        }

        public Long id() {
            return id;
        }
    }

    @Entity(name = "Book")
    public static class Book extends Row {
        String title;

        @Embedded
        Shelf shelf;

        @Basic(fetch = FetchType.LAZY)
        String blurb = "";

        @ManyToOne(fetch = FetchType.LAZY)
        Author author;

        @ManyToOne(fetch = FetchType.LAZY)
        Publisher publisher;

        @OneToMany(mappedBy = "book", cascade = CascadeType.ALL, orphanRemoval = true)
        @OrderBy("id")
        List<Review> reviews = new ArrayList<>();

        @OneToMany(mappedBy = "book", cascade = CascadeType.ALL)
        Set<Chapter> chapters = new HashSet<>();

        @ElementCollection
        Map<String, Integer> prices = new HashMap<>();

        @ElementCollection
        SortedSet<String> tags = new TreeSet<>();

        /** Loads all but the attribute that is named. */
        void loadAllBut(String left) {
            Map<String, Supplier<Object>> loads = Map.of(
                    "blurb", () -> blurb,
                    "author", () -> author.name(),
                    "publisher", () -> publisher.name(),
                    "reviews", () -> reviews.size(),
                    "chapters", () -> chapters.size(),
                    "prices", () -> prices.size(),
                    "tags", () -> tags.size());
            loads.forEach((name, load) -> {
                if (!name.equals(left)) {
                    assertThat(load.get()).isNotNull();
                }
            });
        }

        List<Review> reviews() {
            return reviews;
        }

        void rename(String newTitle) {
            title = newTitle;
        }

        void review(long reviewId) {
            Review review = new Review();
            review.id = reviewId;
            review.book = this;
            reviews.add(review);
        }
    }

    @Embeddable
    public static class Shelf {
        String room;
    }

    /** Without subclasses, so that an unloaded one is an enhanced instance of the class itself. */
    @Entity(name = "Author")
    public static class Author extends Row {
        String name;

        public String name() {
            return name;
        }
    }

    /** With a subclass, so that an unloaded one is a proxy. */
    @Entity(name = "Publisher")
    public static class Publisher extends Row {
        String name;

        public String name() {
            return name;
        }
    }

    @Entity(name = "Press")
    public static class Press extends Publisher {
        String university;
    }

    @Entity(name = "Review")
    public static class Review extends Row {
        @ManyToOne(fetch = FetchType.LAZY)
        Book book;
    }

    @Entity(name = "Chapter")
    public static class Chapter extends Row {
        @ManyToOne(fetch = FetchType.LAZY)
        Book book;
    }
}
