package io.cachelab.quarkus.values;

import io.cachelab.quarkus.values.Model.Item;
import java.io.ByteArrayInputStream;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.Vector;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random object graphs, with shared parts and cycles through every kind of holder. */
final class Graphs {
    private static final List<Function<List<Object>, Object>> HOLDERS = Samples.holders();
    private static final List<Function<Set<Item>, Object>> KEYED_HOLDERS = Samples.keyedHolders();

    private final Random random;
    private final boolean withOddParts;
    private final List<Object> scalars = Samples.scalars();
    private final List<Object> made = new ArrayList<>();
    private final List<Item> items = new ArrayList<>();

    /** Fields that are set last, to anything at all, which closes the cycles. */
    private final List<Consumer<Object>> looseEnds = new ArrayList<>();

    /** Its constructor changes what it is given, so no copy can be made through it. */
    record Stamped(int version) {
        Stamped {
            version++;
        }
    }

    private Graphs(long seed, boolean withOddParts) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.withOddParts = withOddParts;
    }

    static Object generate(long seed, boolean withOddParts) {
        Graphs graphs = new Graphs(seed, withOddParts);
        Object root = graphs.any(4);
        graphs.made.add(root);
        graphs.looseEnds.forEach(end -> end.accept(graphs.pick(graphs.made)));
        return graphs.random.nextInt(10) == 0 ? graphs.buried(root) : root;
    }

    private Object any(int depth) {
        int roll = random.nextInt(100);
        if (roll < 10 && !made.isEmpty()) {
            return pick(made);
        }
        Object value;
        if (roll < 13 && withOddParts) {
            value = odd();
        } else if (depth == 0 || roll < 20) {
            value = pick(scalars);
        } else if (roll < 35) {
            value = item(depth);
        } else if (roll < 50) {
            value = pick(KEYED_HOLDERS).apply(someItems(depth));
        } else if (roll < 55) {
            value = keyedInACycle();
        } else {
            value = pick(HOLDERS)
                    .apply(Stream.generate(() -> any(depth - 1))
                            .limit(1 + random.nextInt(4))
                            .toList());
        }
        if (value instanceof Model.Plain plain) {
            looseEnds.add(end -> plain.free = end);
        } else if (value instanceof Model.Page page) {
            looseEnds.add(page::add);
        } else if (value instanceof LinkedList<?> || value instanceof Vector<?>) {
            looseEnds.add(end -> addTo(value, end));
        }
        made.add(value);
        return value;
    }

    @SuppressWarnings("unchecked")
    private static void addTo(Object list, Object member) {
        ((List<Object>) list).add(member);
    }

    private Item item(int depth) {
        Item item = new Item(items.size());
        items.add(item);
        item.weight = random.nextGaussian();
        item.made = random.nextBoolean() ? Timestamp.from(Instant.ofEpochSecond(9, random.nextInt(999_999))) : null;
        item.note = any(Math.max(0, depth - 1));
        looseEnds.add(end -> item.owner = end);
        looseEnds.add(end -> item.children.add(pick(items)));
        return item;
    }

    private Set<Item> someItems(int depth) {
        Set<Item> some = new LinkedHashSet<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            some.add(items.isEmpty() || random.nextBoolean() ? item(depth - 1) : pick(items));
        }
        return some;
    }

    private Object keyedInACycle() {
        Model.Keyed keyed = new Model.Keyed("key " + random.nextInt());
        keyed.around = new HashSet<>(Set.of(keyed, new Model.Keyed("other")));
        return keyed;
    }

    /** At about the depth where the writer stops descending. */
    private Object buried(Object value) {
        Object outer = value;
        for (int i = GraphWriter.MAX_DEPTH - random.nextInt(12); i > 0; i--) {
            outer = random.nextBoolean() ? new Model.Plain(outer) : new Model.Pair(outer, i);
        }
        return outer;
    }

    private Object odd() {
        Supplier<Object> lambda = () -> 1;
        List<Object> aliased = new Model.Guarded(List.of(1), Set.of()).list();
        Model.Guarded guarded = new Model.Guarded(aliased, Set.of());
        return pick(List.of(
                lambda,
                Stream.of(1),
                List.of(1).iterator(),
                Thread.currentThread(),
                new ByteArrayInputStream(new byte[1]),
                new IdentityHashMap<>(),
                new TreeSet<>(Comparator.comparing(Object::toString)),
                new Stamped(1),
                new Model.Pair(guarded, guarded.list())));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
