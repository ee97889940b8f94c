package io.cachelab.quarkus.values;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableMap;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tests' own idea of an exact copy, which shares no code with the product: the same classes, fields, members, order,
 * mutability and sharing, with no mutable part in common.
 */
final class Likeness {
    private record Pair(Object load, Object hit, String path) {}

    private final Map<Object, Object> hits = new IdentityHashMap<>();
    private final Map<Object, Object> loads = new IdentityHashMap<>();
    private final Deque<Pair> waiting = new ArrayDeque<>();

    static void assertExactCopy(Object load, Object hit) {
        Likeness likeness = new Likeness();
        likeness.waiting.add(new Pair(load, hit, "result"));
        while (!likeness.waiting.isEmpty()) {
            Pair pair = likeness.waiting.remove();
            likeness.compare(pair.load(), pair.hit(), pair.path());
        }
    }

    private static void check(boolean holds, String path, String what) {
        if (!holds) {
            throw new AssertionError(path + ": " + what);
        }
    }

    private void compare(Object load, Object hit, String path) {
        if (load == null || hit == null || load instanceof Enum || load instanceof Class) {
            check(load == hit, path, "another value");
            return;
        }
        boolean container = (load instanceof Collection || load instanceof Map) && isLibrarys(load);
        check(load.getClass() == hit.getClass() || (container && mayChangeClass(load)), path, "another class");
        if (isMutable(load)) {
            check(load != hit, path, "the load's own object");
            check(loads.computeIfAbsent(hit, ignored -> load) == load, path, "two objects became one");
        }
        Object earlier = hits.putIfAbsent(load, hit);
        if (earlier != null) {
            check(earlier == hit || !isMutable(load), path, "one object became two");
        } else if (load.getClass().isArray()) {
            inOrder(elements(load), elements(hit), path);
        } else if (load instanceof Optional<?> optional) {
            add(optional.orElse(null), ((Optional<?>) hit).orElse(null), path);
        } else if (load instanceof AtomicReference<?> reference) {
            add(reference.get(), ((AtomicReference<?>) hit).get(), path);
        } else if (load instanceof Collection || load instanceof Map) {
            members(load, hit, path);
            if (!container) {
                fields(load, hit, path);
            }
        } else if (load instanceof Comparator && isLibrarys(load)) {
            check(load.getClass() == hit.getClass(), path, "another comparator");
        } else if (isLibrarys(load) && load.getClass() != Object.class) {
            check(load instanceof Calendar || load.toString().equals(hit.toString()), path, "another value");
            check(load instanceof URL || !overridesEquals(load) || load.equals(hit), path, "not equal");
        } else {
            fields(load, hit, path);
        }
    }

    private void add(Object load, Object hit, String path) {
        waiting.add(new Pair(load, hit, path.length() > 200 ? path.substring(100) : path));
    }

    private void fields(Object load, Object hit, String path) {
        for (Class<?> level = load.getClass(); !level.getName().startsWith("java."); level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    try {
                        add(field.get(load), field.get(hit), path + "." + field.getName());
                    } catch (IllegalAccessException e) {
                        throw new IllegalStateException(e);
                    }
                }
            }
        }
    }

    private void members(Object load, Object hit, String path) {
        for (Class<?> kind : List.of(List.class, Set.class, Map.class, SortedSet.class, SortedMap.class)) {
            check(!kind.isInstance(load) || kind.isInstance(hit), path, "another kind of collection");
        }
        check(isReadOnly(load) == isReadOnly(hit), path, "another mutability");
        if (load instanceof SortedSet<?> set) {
            add(set.comparator(), ((SortedSet<?>) hit).comparator(), path + ".comparator");
        } else if (load instanceof SortedMap<?, ?> map) {
            add(map.comparator(), ((SortedMap<?, ?>) hit).comparator(), path + ".comparator");
        }
        List<List<Object>> loaded = rows(load);
        List<List<Object>> read = rows(hit);
        if (hasNoOrder(hit)) {
            // The tests give these only keys that print differently.
            Comparator<List<Object>> byKey = Comparator.comparing(row -> String.valueOf(row.get(0)));
            loaded.sort(byKey);
            read.sort(byKey);
        }
        inOrder(
                loaded.stream().flatMap(List::stream).toList(),
                read.stream().flatMap(List::stream).toList(),
                path);
        Object keys = hit instanceof Map<?, ?> map ? map.keySet() : hit;
        check(!(keys instanceof Set<?> set) || set.stream().allMatch(set::contains), path, "a key is not found");
    }

    private void inOrder(List<?> load, List<?> hit, String path) {
        check(load.size() == hit.size(), path, "another size");
        for (int i = 0; i < load.size(); i++) {
            add(load.get(i), hit.get(i), path + "[]");
        }
    }

    private static List<List<Object>> rows(Object container) {
        List<List<Object>> rows = new ArrayList<>();
        if (container instanceof Map<?, ?> map) {
            map.forEach((key, value) -> rows.add(Arrays.asList(key, value)));
        } else {
            for (Object member : (Collection<?>) container) {
                rows.add(
                        member instanceof Map.Entry<?, ?> entry
                                ? Arrays.asList(entry.getKey(), entry.getValue())
                                : Collections.singletonList(member));
            }
        }
        return rows;
    }

    private static List<Object> elements(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> Array.get(array, i))
                .toList();
    }

    private static boolean isLibrarys(Object value) {
        return value.getClass().getClassLoader() == null
                || value instanceof Date
                || value.getClass().getName().startsWith("com.google.");
    }

    private static boolean mayChangeClass(Object load) {
        String name = load.getClass().getName();
        return load.getClass() == HashMap.class
                || load.getClass() == HashSet.class
                || name.matches(
                        ".*(SubList|SubMap|KeySet|Values|EntrySet|AbstractMap\\$\\d|MapN\\$1|Immutable\\w*(\\$\\w+)?)");
    }

    private static boolean hasNoOrder(Object hit) {
        return hit instanceof ConcurrentHashMap
                || hit instanceof ConcurrentHashMap.KeySetView
                || hit instanceof Hashtable
                || (hit instanceof HashMap && !(hit instanceof LinkedHashMap) && hit.getClass() != HashMap.class)
                || (!(hit instanceof List) && hit.getClass().getName().contains("ImmutableCollections"));
    }

    /** By a change that changes nothing. The views of Map.of let that pass, and are told by name. */
    private static boolean isReadOnly(Object container) {
        if (container instanceof ImmutableCollection
                || container instanceof ImmutableMap
                || container.getClass().getName().matches("java.util.(AbstractMap\\$\\d|ImmutableCollections.*)")) {
            return true;
        }
        try {
            if (container instanceof Map<?, ?> map) {
                map.putAll(Map.of());
            } else {
                ((Collection<?>) container).removeIf(member -> false);
            }
            return false;
        } catch (UnsupportedOperationException e) {
            return true;
        }
    }

    private static boolean isMutable(Object value) {
        if (isLibrarys(value) && (value instanceof Collection || value instanceof Map)) {
            return !isReadOnly(value) && !value.getClass().getName().contains("Collections$Empty");
        }
        return value.getClass().isArray()
                || value instanceof Date
                || value instanceof AtomicReference
                || value instanceof AtomicLong
                || value instanceof StringBuilder
                || (!isLibrarys(value)
                        && Stream.of(value.getClass().getDeclaredFields())
                                .anyMatch(field -> (field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == 0));
    }

    private static boolean overridesEquals(Object value) {
        try {
            return value.getClass().getMethod("equals", Object.class).getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
