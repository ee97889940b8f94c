package io.cachelab.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cachelab.quarkus.config.Namespaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamespacesTest {
    private static final List<String> CACHES =
            List.of("a", "a b", "a_b", "a:b", ".a", "a.b", "", "a".repeat(40), "a".repeat(100), "a".repeat(101));

    private static Namespaces service(String groupId, String artifactId, String name) {
        return new Namespaces(Optional.empty(), groupId, artifactId, name);
    }

    private static Namespaces chosen(String prefix) {
        return new Namespaces(Optional.of(prefix), "com.acme", "api", "api");
    }

    /** Were these to change, replicas of two releases would miss each other's invalidations. */
    @Test
    void namesStayAsTheyAre() {
        assertThat(service("com.acme", "api", "api").of("prices")).isEqualTo("cache..api-babdd1dcaa2d.prices");
        assertThat(chosen("cache").of("prices")).isEqualTo("cache.prices");
        assertThat(chosen("shop").of("by hand")).isEqualTo("shop..8a02923a197764fd5b69b9a432c30040");
    }

    @Test
    void eachCacheOfEachServiceHasALegalNamespaceOfItsOwn() {
        List<Namespaces> services = new ArrayList<>(List.of(
                chosen("cache"),
                service("com.acme", "api", "api"),
                service("org.other", "api", "api"),
                service("com.acme", "orders", "api")));
        for (String name : List.of("", "a b", "a_b", "a.b", "注文", "在庫", "{*}", "n".repeat(99), "n".repeat(100))) {
            services.add(service("com.acme", "api", name));
        }

        assertThat(services.stream().flatMap(service -> CACHES.stream().map(service::of)))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("cache\\.[\\w.-]{1,58}"));
    }

    @Test
    void noCacheNameUnderAChosenPrefixSpellsAServicesNamespace() {
        for (String cache : CACHES) {
            String taken = service("com.acme", "api", "api").of(cache);

            assertThat(chosen("cache").of(taken.substring("cache.".length()))).isNotEqualTo(taken);
            assertThat(chosen("cache").of(taken.substring("cache..".length()))).isNotEqualTo(taken);
        }
    }

    @Test
    void theGeneratorsIdentityIsNoticedUntilAnyPartOfItChanges() {
        String generated = "code-with-quarkus";

        assertThat(service("org.acme", generated, generated)).matches(Namespaces::isGenerated);
        assertThat(List.of(
                        service("com.acme", generated, generated),
                        service("org.acme", generated, "orders"),
                        new Namespaces(Optional.of("orders"), "org.acme", generated, generated)))
                .noneMatch(Namespaces::isGenerated);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cache.shop", "a:b", "twenty-five-letters-long_"})
    void aBadPrefixIsRefusedByName(String prefix) {
        assertThatThrownBy(() -> chosen(prefix)).hasMessageContainingAll("cachelab.prefix", prefix);
    }
}
