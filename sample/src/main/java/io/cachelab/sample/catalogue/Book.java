package io.cachelab.sample.catalogue;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Entity
public class Book extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    public Long id;

    @Version
    public int version;

    public String title;
    public BigDecimal price;

    @ManyToOne(fetch = FetchType.LAZY)
    public Author author;

    @OneToMany(mappedBy = "book")
    @OrderBy("isbn")
    public List<Edition> editions = new ArrayList<>();

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Book book && id != null && id.equals(book.id));
    }

    @Override
    public int hashCode() {
        return Book.class.hashCode();
    }
}
