package io.cachelab.quarkus.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMultiset;
import io.cachelab.quarkus.values.Model.Item;
import io.cachelab.quarkus.values.Model.Pair;
import io.cachelab.quarkus.values.Model.Plain;
import io.quarkus.arc.ClientProxy;
import io.quarkus.arc.InjectableBean;
import io.smallrye.mutiny.Uni;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.DayOfWeek;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What cannot be stored is served as it is, and named. */
class FaultsTest {
    private final Values values = new Values(List.of(), false);

    static class ServiceProxy implements ClientProxy {
        @Override
        public Object arc_contextualInstance() {
            throw new AssertionError("the proxy was followed");
        }

        @Override
        public InjectableBean<?> arc_bean() {
            throw new AssertionError("the proxy was followed");
        }
    }

    /** Takes an amount and keeps it in cents, so it would multiply a copy again. */
    record Price(long cents) {
        Price {
            cents *= 100;
        }
    }

    record Password(String hash) {
        Password {
            if (hash.startsWith("#")) {
                throw new IllegalArgumentException(hash);
            }
            hash = "#" + hash;
        }
    }

    /** A set that lays out its own table, as libraries of collections do. */
    static class TableSet extends AbstractSet<Object> {
        private final Object[] table = new Object[8];

        TableSet(Object member) {
            table[member.hashCode() & 7] = member;
        }

        @Override
        public Iterator<Object> iterator() {
            return Stream.of(table).filter(Objects::nonNull).iterator();
        }

        @Override
        public int size() {
            return 1;
        }
    }

    private String faultOf(Object value) {
        Packed packed = values.pack(value);
        assertThat(packed.open() == value).isTrue();
        assertThatThrownBy(() -> values.encode(packed))
                .isInstanceOf(IOException.class)
                .hasMessage(packed.fault());
        return packed.fault();
    }

    static Stream<Arguments> parts() {
        Runnable lambda = () -> {};
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
        return Stream.of(
                Arguments.of("is a lambda", new Plain(lambda)),
                Arguments.of("is a stream", new Plain(Stream.of(1))),
                Arguments.of("is an iterator", new Plain(List.of().iterator())),
                Arguments.of("is a thread", new Plain(Thread.currentThread())),
                Arguments.of("is a proxy", new Plain(proxy)),
                Arguments.of("is a CDI proxy", new Plain(new ServiceProxy())),
                Arguments.of(
                        "is a result still to come", new Plain(Uni.createFrom().item(1))),
                Arguments.of("is a result still to come", new Plain(new CompletableFuture<>())),
                Arguments.of(
                        "is an open resource (java.io.ByteArrayInputStream)",
                        new Plain(new ByteArrayInputStream(new byte[0]))),
                Arguments.of("is a java.util.WeakHashMap, which cannot be copied", new Plain(new WeakHashMap<>())),
                Arguments.of(
                        "is a java.lang.Exception, which cannot be copied", new Plain(new Exception("secret") {})));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("parts")
    void whatIsNotDataIsNamedByItsField(String why, Plain holder) {
        assertThat(faultOf(holder)).isEqualTo("Plain.fixed " + why);
    }

    @Test
    void theFaultGivesTheWayToTheFieldAndNoData() {
        Item item = new Item(1);
        item.note = Map.of("secret", Stream.of(1));

        assertThat(faultOf(List.of(new Pair("secret", item))))
                .isEqualTo("A member of Pair.right > Item.note is a stream");
        assertThat(faultOf(Stream.of(1))).isEqualTo("The result is a stream");
        assertThat(faultOf(new Password("secret")))
                .contains("Password", "constructor")
                .doesNotContain("secret");
        assertThat(faultOf(new Plain(new TreeSet<>(Comparator.comparing(Object::toString)))))
                .isEqualTo("Plain.fixed > TreeSet.comparator is a lambda");
    }

    @Test
    void aFaultAtTheEndOfALongChainIsNamedBriefly() {
        Object chain = Stream.of(1);
        for (int i = 0; i < 10_000; i++) {
            chain = new Plain(chain);
        }
        assertThat(faultOf(chain)).isEqualTo("Plain.fixed is a stream");
    }

    @Test
    void whatWouldComeBackChangedIsNotStored() {
        assertThat(faultOf(new Plain(new Price(1))))
                .isEqualTo("Plain.fixed > Price.cents does not come back from a copy as it was");
    }

    @Test
    void aTableLaidOutByThisProcesssHashesIsNotStored() {
        assertThat(values.pack(new TableSet("text")).fault()).isNull();
        assertThat(faultOf(new TableSet(DayOfWeek.MONDAY))).contains("TableSet", "another process");
    }

    @Test
    void norIsAMultisetsTable() {
        assertThat(values.pack(ImmutableMultiset.of("a", "b")).fault()).isNull();
        assertThat(faultOf(ImmutableMultiset.of(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)))
                .contains("another process");
    }

    private static final class Prehashed {
        private final Object key;
        private final int hash;

        Prehashed(Object key) {
            this.key = key;
            this.hash = key.hashCode();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Prehashed that && key.equals(that.key);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    @Test
    void norIsAHashCodeThatWasComputedFromAnEnum() {
        assertThat(values.pack(List.of(new Prehashed("a"), DayOfWeek.MONDAY)).fault())
                .isNull();
        assertThat(faultOf(new Prehashed(List.of(DayOfWeek.MONDAY)))).contains("Prehashed.hash", "another process");
    }

    @Test
    void evenIfTheResultHoldsThatEnumElsewhereToo() {
        List<DayOfWeek> days = List.of(DayOfWeek.MONDAY);

        assertThat(faultOf(List.of(days, new Prehashed(days)))).contains("Prehashed.hash", "another process");
    }

    @Test
    void norIsOneThatWasComputedFromAClass() {
        assertThat(faultOf(new Prehashed(String.class))).contains("Prehashed.hash", "another process");
    }

    @Test
    void aStreamOrAnIteratorIsLeftUnread() {
        Stream<Integer> stream = Stream.of(1);
        Iterator<Integer> iterator = List.of(1).iterator();
        faultOf(stream);
        faultOf(iterator);

        assertThat(stream.toList()).containsExactly(1);
        assertThat(iterator.next()).isEqualTo(1);
    }

    @Test
    void aValueOverTheLimitIsGivenUpBeforeItsEnd() {
        assertThat(values.pack(new byte[(16 << 20) - 100]).fault()).isNull();
        assertThat(faultOf(List.of(new byte[16 << 20], Stream.of(1))))
                .isEqualTo("The result is over 16 MiB when encoded");
    }

    @Test
    void aHashThatOverflowsTheStackIsAFaultAndTheNextValueIsUnharmed() {
        Set<Object> set = new HashSet<>();
        List<Object> list = new ArrayList<>();
        set.add(list);
        list.add(set);

        assertThat(faultOf(set)).contains("StackOverflowError");
        assertThat(values.pack(List.of("next")).open()).isEqualTo(List.of("next"));
    }
}
