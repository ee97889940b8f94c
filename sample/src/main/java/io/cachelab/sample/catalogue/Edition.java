package io.cachelab.sample.catalogue;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;

@Entity
public class Edition extends PanacheEntityBase {
    @Id
    public String isbn;

    public String format;

    /** Hidden from customers, but not from the cache: a hit has every field that the load had. */
    @JsonIgnore
    public BigDecimal cost;

    @JsonIgnore
    @ManyToOne(fetch = FetchType.LAZY)
    public Book book;
}
