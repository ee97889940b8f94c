package io.cachelab.quarkus.values;

import com.esotericsoftware.kryo.io.KryoBufferOverflowException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDK's mutable collections and maps. They are stored as their members, since hashes differ between processes. */
@SuppressWarnings({"unchecked", "rawtypes", "JdkObsolete"}) // The members' types are the application's business.
final class Containers {
    private static final Map<Class<?>, Kind> KINDS = new HashMap<>();

    /**
     * @param setting what a container must be told when it is made, such as its comparator
     * @param byKey whether adding a member hashes or compares it
     */
    record Kind(
            Function<Object, @Nullable Object> setting, Function<@Nullable Object, Object> factory, boolean byKey) {}

    static {
        plain(ArrayList.class, ArrayList::new, false);
        plain(LinkedList.class, LinkedList::new, false);
        plain(ArrayDeque.class, ArrayDeque::new, false);
        plain(Vector.class, Vector::new, false);
        plain(Stack.class, Stack::new, false);
        plain(CopyOnWriteArrayList.class, CopyOnWriteArrayList::new, false);
        plain(ConcurrentLinkedQueue.class, ConcurrentLinkedQueue::new, false);
        plain(ConcurrentLinkedDeque.class, ConcurrentLinkedDeque::new, false);
        plain(HashSet.class, HashSet::new, true);
        plain(LinkedHashSet.class, LinkedHashSet::new, true);
        plain(CopyOnWriteArraySet.class, CopyOnWriteArraySet::new, true);
        plain(HashMap.class, HashMap::new, true);
        plain(Hashtable.class, Hashtable::new, true);
        plain(ConcurrentHashMap.class, ConcurrentHashMap::new, true);
        sorted(TreeSet.class, TreeSet::new);
        sorted(TreeMap.class, TreeMap::new);
        sorted(ConcurrentSkipListSet.class, ConcurrentSkipListSet::new);
        sorted(ConcurrentSkipListMap.class, ConcurrentSkipListMap::new);
        sorted(PriorityQueue.class, PriorityQueue::new);
        Function<Object, @Nullable Object> accessOrder = ClosedSlot.reader(LinkedHashMap.class, "accessOrder");
        KINDS.put(
                LinkedHashMap.class,
                new Kind(
                        map -> map instanceof LinkedHashMap ? accessOrder.apply(map) : false,
                        byAccess -> new LinkedHashMap<>(16, 0.75f, Boolean.TRUE.equals(byAccess)),
                        true));
        KINDS.put(
                EnumMap.class,
                new Kind(ClosedSlot.reader(EnumMap.class, "keyType"), keys -> new EnumMap((Class) keys), false));
        KINDS.put(
                EnumSet.class,
                new Kind(
                        ClosedSlot.reader(EnumSet.class, "elementType"),
                        members -> EnumSet.noneOf((Class) members),
                        false));
    }

    private Containers() {}

    static Set<Class<?>> types() {
        return KINDS.keySet();
    }

    static @Nullable Kind kindOf(Class<?> type) {
        return KINDS.get(type);
    }

    /** In the order of iteration. A map's are its keys and values in turn. */
    static @Nullable Object[] membersOf(Object container) {
        int size = container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
        if (size > GraphWriter.MAX_BYTES) {
            throw new KryoBufferOverflowException("each member takes a byte");
        }
        if (container instanceof Map<?, ?> map) {
            List<@Nullable Object> members = new ArrayList<>(2 * size);
            map.forEach((key, value) -> {
                members.add(key);
                members.add(value);
            });
            return members.toArray();
        }
        return ((Collection<?>) container).toArray();
    }

    static void replaceMembers(Object container, @Nullable Object[] members) {
        if (container instanceof Map map) {
            map.clear();
            for (int i = 0; i < members.length; i += 2) {
                map.put(members[i], members[i + 1]);
            }
        } else {
            Collection collection = (Collection) container;
            collection.clear();
            collection.addAll(Arrays.asList(members));
        }
    }

    static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    private static void plain(Class<?> type, Supplier<Object> factory, boolean byKey) {
        KINDS.put(type, new Kind(container -> null, none -> factory.get(), byKey));
    }

    private static void sorted(Class<?> type, Function<Comparator, Object> factory) {
        KINDS.put(type, new Kind(Containers::comparatorOf, order -> factory.apply((Comparator) order), true));
    }
}
