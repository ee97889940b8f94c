package io.cachelab.quarkus.values;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.vertx.core.json.JsonObject;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Classes as applications write them. */
final class Model {
    static final List<Class<?>> CLASSES = List.of(
            Item.class,
            Keyed.class,
            Plain.class,
            Plain.Inner.class,
            Pair.class,
            Guarded.class,
            Cash.class,
            Status.class,
            Page.class,
            Registry.class,
            Recent.class,
            ById.class,
            Unit.class,
            Countdown.class,
            JsonNode.class,
            JsonObject.class,
            ImmutableList.class,
            ImmutableSet.class,
            ImmutableMap.class,
            HashMultimap.class);

    private Model() {}

    abstract static class Identified<K> {
        K id;

        @Override
        public boolean equals(Object other) {
            return other instanceof Identified<?> that && id.equals(that.id);
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }

        @Override
        public String toString() {
            return "#" + id;
        }
    }

    /** Like an entity: equal by id, and with fields that its JSON leaves out or reshapes. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    static class Item extends Identified<Long> {
        @JsonIgnore
        Object owner;

        @JsonFormat(pattern = "yyyy")
        Date made;

        Set<Item> children = new HashSet<>();
        transient Object note;
        double weight;

        Item(long id) {
            this.id = id;
        }
    }

    /** Its hash needs a field that is read after the one through which a cycle returns. */
    static class Keyed {
        Object around;
        List<String> key;

        Keyed(String key) {
            this.key = new ArrayList<>(List.of(key));
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Keyed that && key.equals(that.key);
        }

        @Override
        public int hashCode() {
            return key.hashCode();
        }
    }

    /** Equal only to itself. */
    static class Plain {
        final Object fixed;
        Object free;
        byte tiny = -1;
        short small = 2;
        char letter = '\ud800';
        float ratio = -0.0f;
        boolean flag = true;
        transient int count = 7;

        Plain(Object fixed) {
            this.fixed = fixed;
        }

        class Inner {
            Object free;

            Object outer() {
                return fixed;
            }
        }
    }

    record Pair(Object left, Object right) {}

    record Guarded(List<Object> list, Set<Item> items) {
        Guarded {
            list = new ArrayList<>(list);
            items = Set.copyOf(items);
        }
    }

    sealed interface Payment {}

    record Cash(BigDecimal amount) implements Payment {}

    enum Status {
        OPEN,
        CLOSED {
            @Override
            public String toString() {
                return "shut";
            }
        }
    }

    static class Page extends ArrayList<Object> {
        long total;
        Object next;

        @Override
        public boolean add(Object member) {
            total++;
            return super.add(member);
        }
    }

    static class Registry extends HashMap<Object, Object> {
        String name = "registry";
    }

    static class Recent extends LinkedHashMap<Object, Object> {
        private final int most;

        Recent(int most) {
            super(16, 0.75f, true);
            this.most = most;
        }

        @Override
        protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
            return size() > most;
        }
    }

    static class ById implements Comparator<Item> {
        final int sign;

        ById(int sign) {
            this.sign = sign;
        }

        @Override
        public int compare(Item one, Item other) {
            return sign * one.id.compareTo(other.id);
        }
    }

    /** An enum as they were written before there were any. */
    static final class Unit {
        static final Unit METRE = new Unit("m");
        final String symbol;

        Unit(String symbol) {
            this.symbol = symbol;
        }
    }

    static class Countdown extends AbstractList<Integer> {
        private final int from;

        Countdown(int from) {
            this.from = from;
        }

        @Override
        public Integer get(int index) {
            return from - index;
        }

        @Override
        public int size() {
            return from;
        }
    }
}
