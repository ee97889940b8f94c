package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.cache.CacheResult;
import io.smallrye.mutiny.Uni;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jboss.jandex.Index;
import org.junit.jupiter.api.Test;
import org.springframework.cache.annotation.Cacheable;

class ResultClassesTest {
    interface Payment {}

    abstract static class Card implements Payment {
        Issuer[] issuers;
    }

    static class Debit extends Card {}

    static class Issuer {
        static Unrelated notPartOfOne;
    }

    static class Row<K> implements Serializable {
        K id;
        Serializable extra;
    }

    static class Order extends Row<UUID> {
        Map<String, List<? extends Payment>> payments;
        Order previous;
    }

    static class Unrelated extends Row<Long> {}

    /** As a REST client is declared. */
    interface Client {
        @CacheResult(cacheName = "orders")
        Uni<List<Order>> orders();

        @CacheResult(cacheName = "counts")
        long count();

        @CacheResult(cacheName = "counts")
        CompletionStage<Issuer> issuer();

        @Cacheable("spring")
        Optional<Debit> byValue();

        @Cacheable(cacheNames = "named")
        <T extends Comparable<T>> T byName();
    }

    private static List<String> classesOf(String cache) throws IOException {
        return ResultClasses.byCache(Index.of(ResultClassesTest.class.getDeclaredClasses()))
                .get(cache);
    }

    private static String[] names(Class<?>... classes) {
        return Stream.of(classes).map(Class::getName).sorted().toArray(String[]::new);
    }

    @Test
    void followsArgumentsFieldsAndSubclassesButNotEverySerializable() throws IOException {
        assertThat(classesOf("orders"))
                .containsExactly(names(
                        List.class,
                        Order.class,
                        UUID.class,
                        Object.class,
                        Serializable.class,
                        Map.class,
                        String.class,
                        Payment.class,
                        Card.class,
                        Debit.class,
                        Issuer.class));
    }

    @Test
    void aCacheHasTheResultsOfAllItsMethods() throws IOException {
        assertThat(classesOf("counts")).containsExactly(names(Long.class, Issuer.class));
    }

    @Test
    void springsAnnotationCountsUnderEitherName() throws IOException {
        assertThat(classesOf("spring")).containsExactly(names(Optional.class, Debit.class, Issuer.class));
        assertThat(classesOf("named")).containsExactly(names(Comparable.class));
    }
}
