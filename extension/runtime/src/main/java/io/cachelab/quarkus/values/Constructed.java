package io.cachelab.quarkus.values;

import io.cachelab.quarkus.encoding.Classes;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object that can only be made from its finished parts: a record, an Optional, an immutable collection. */
@SuppressWarnings({"unchecked", "rawtypes"}) // The parts' types are the application's business.
final class Constructed extends Form.Composite {
    private static final Class<?> SET_FROM_MAP =
            Collections.newSetFromMap(new HashMap<>()).getClass();

    private static final Map<Class<?>, Constructed> OF_THE_JDK = Stream.of(
                    ofMembers(List.class, List::of),
                    ofMembers(
                            ListWithNulls.class,
                            members -> Arrays.stream(members).toList()),
                    ofMembers(Set.class, Set::of),
                    ofMembers(Map.class, members -> Map.ofEntries(entries(members))),
                    new Constructed(
                            Optional.class,
                            false,
                            List.of(),
                            optional -> ((Optional<?>) optional).stream().toArray(),
                            parts -> parts.length == 0 ? Optional.empty() : Optional.of(parts[0])),
                    ofEntry(Map.entry(0, 0).getClass(), false, Map::entry),
                    ofEntry(AbstractMap.SimpleImmutableEntry.class, false, AbstractMap.SimpleImmutableEntry::new),
                    ofEntry(AbstractMap.SimpleEntry.class, true, AbstractMap.SimpleEntry::new))
            .collect(Collectors.toUnmodifiableMap(Form::type, form -> form));

    /** Stands for the lists of {@code Stream.toList}, which share their class with those of {@code List.of}. */
    interface ListWithNulls {}

    private interface Factory {
        Object make(Object[] parts) throws ReflectiveOperationException;
    }

    private final List<String> labels;
    private final Function<Object, @Nullable Object[]> parts;
    private final Factory factory;

    private Constructed(
            Class<?> type,
            boolean mutable,
            List<String> labels,
            Function<Object, @Nullable Object[]> parts,
            Factory factory) {
        super(type, mutable);
        this.labels = labels;
        this.parts = parts;
        this.factory = factory;
    }

    static Set<Class<?>> jdkTypes() {
        Set<Class<?>> types = new HashSet<>(OF_THE_JDK.keySet());
        types.add(SET_FROM_MAP);
        return types;
    }

    static @Nullable Constructed formOf(Class<?> type) {
        try {
            if (type.isRecord() && !Classes.isOfTheJdk(type)) {
                return ofRecord(type);
            }
            if (StoredAs.isRebuiltByGuava(type)) {
                return ofGuava(type);
            }
            return type == SET_FROM_MAP ? ofSetFromMap() : OF_THE_JDK.get(type);
        } catch (ReflectiveOperationException e) {
            throw Unstorable.after(e);
        }
    }

    @Override
    @Nullable
    Object[] parts(Object value) {
        return parts.apply(value);
    }

    @Override
    @Nullable
    String label(int part) {
        return labels.isEmpty() ? null : labels.get(part);
    }

    @Override
    void write(GraphWriter writer, Object value) {
        writer.writeIngredients(this, value);
    }

    @Override
    Object read(GraphReader reader) {
        @Nullable Object[] ingredients = reader.readParts(reader.input().readVarInt(true));
        reader.completeSoFar();
        try {
            return factory.make(ingredients);
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new Unstorable("holds a " + type().getName() + ", whose constructor refuses a copy of its own parts");
        }
    }

    /** The JVM lets nothing but the constructor set a record's fields. Accessors may be overridden, and are not used. */
    private static Constructed ofRecord(Class<?> type) throws ReflectiveOperationException {
        List<Slot> slots = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Field field = type.getDeclaredField(component.getName());
            field.setAccessible(true);
            slots.add(new Slot(field));
        }
        // By name, as in the class's shape: a release may put the components in another order.
        List<Slot> stored = slots.stream()
                .sorted(Comparator.comparing((Slot slot) -> slot.field().getName()))
                .toList();
        int[] places = slots.stream().mapToInt(stored::indexOf).toArray();
        Constructor<?> canonical = type.getDeclaredConstructor(
                slots.stream().map(slot -> slot.field().getType()).toArray(Class[]::new));
        canonical.setAccessible(true);
        Function<Object, @Nullable Object[]> fields = value -> {
            @Nullable Object[] parts = new Object[places.length];
            Arrays.setAll(parts, i -> stored.get(i).get(value));
            return parts;
        };
        return new Constructed(type, false, stored.stream().map(Slot::label).toList(), fields, parts -> {
            Object[] arguments = new Object[places.length];
            for (int i = 0; i < places.length; i++) {
                arguments[i] = parts[places[i]];
            }
            return canonical.newInstance(arguments);
        });
    }

    /** Their tables are laid out by hash, so a copy by fields would lose its enum keys in another process. */
    private static Constructed ofGuava(Class<?> type) throws NoSuchMethodException {
        Method copyOf = type.getMethod("copyOf", Iterable.class);
        boolean map = Map.class.isAssignableFrom(type);
        return ofMembers(type, members -> copyOf.invoke(null, Arrays.asList(map ? entries(members) : members)));
    }

    private static Constructed ofSetFromMap() {
        Slot map = ClosedSlot.named(SET_FROM_MAP, "m");
        Slot keys = ClosedSlot.named(SET_FROM_MAP, "s");
        return new Constructed(SET_FROM_MAP, true, List.of(), set -> new Object[] {map.get(set)}, parts -> {
            // The factory takes only an empty map.
            Set<Object> set = Collections.newSetFromMap(new HashMap<>());
            map.set(set, parts[0]);
            keys.set(set, ((Map) parts[0]).keySet());
            return set;
        });
    }

    private static Constructed ofMembers(Class<?> type, Factory factory) {
        return new Constructed(type, false, List.of(), Containers::membersOf, factory);
    }

    private static Constructed ofEntry(Class<?> type, boolean mutable, BiFunction<Object, Object, Object> factory) {
        return new Constructed(
                type,
                mutable,
                List.of(),
                entry -> new Object[] {((Map.Entry) entry).getKey(), ((Map.Entry) entry).getValue()},
                parts -> factory.apply(parts[0], parts[1]));
    }

    private static Map.Entry<Object, Object>[] entries(Object[] members) {
        Map.Entry[] entries = new Map.Entry[members.length / 2];
        Arrays.setAll(entries, i -> Map.entry(members[2 * i], members[2 * i + 1]));
        return entries;
    }
}
