package io.cachelab.quarkus.values;

import io.cachelab.quarkus.encoding.Classes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Walks a result and its copy side by side, and throws at the first difference. It looks at the objects themselves, not
 * at what was written, and trusts no equals but the JDK's: an entity's goes by its id alone.
 */
final class Comparison {
    private static final Set<Class<?>> UNORDERED =
            Set.of(HashSet.class, HashMap.class, Hashtable.class, ConcurrentHashMap.class);

    private record Pair(
            Object original,
            Object copy,
            Trail trail,
            @Nullable Trail keptHash) {}

    private final Catalog catalog;
    private final Function<Object, @Nullable Object> likelyCopy;
    private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
    private final Set<Object> underKeptHashes = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Pair> waiting = new ArrayDeque<>();
    private final List<Pair> keyed = new ArrayList<>();

    /** The field in which the object being compared, or one that holds it, has kept its hash code. */
    private @Nullable Trail keptHash;

    /** @param likelyCopy only pairs off the members of sets that have no order; each pair is then compared */
    Comparison(Catalog catalog, Function<Object, @Nullable Object> likelyCopy) {
        this.catalog = catalog;
        this.likelyCopy = likelyCopy;
    }

    void requireSame(Object original, Object copy) {
        expect(original, copy, Trail.ROOT);
        while (!waiting.isEmpty()) {
            compare(waiting.remove());
        }
        // Last, because a lookup may fill a cache in one of the copy's fields.
        keyed.forEach(this::requireFindsItsKeys);
    }

    @SuppressWarnings("ReferenceEquality")
    private void expect(@Nullable Object part, @Nullable Object copy, Trail trail) {
        if (part == null || copy == null) {
            require(part == copy, trail);
            return;
        }
        if (keptHash != null && (part instanceof Enum || part instanceof Class)) {
            throw new Unstorable(
                            "keeps a hash code over an enum or a Class, which hashes differently in another process")
                    .at(keptHash);
        }
        Object original = Entities.unproxied(part);
        require(original.getClass() == copy.getClass() || standsFor(copy, original), trail);
        if (!(copy instanceof HashSet || copy instanceof HashMap)
                && catalog.formOf(StoredAs.of(copy)) instanceof Leaves.Leaf leaf) {
            require(leaf.same(original, copy), trail);
            if (!leaf.isMutable()) {
                return;
            }
        }
        Object earlier = copies.putIfAbsent(original, copy);
        if (earlier != null && earlier != copy) {
            throw new Unstorable("is shared within the result, and would not be within a copy").at(trail);
        }
        // What was first met elsewhere is walked once more, for what a kept hash must not cover.
        if (keptHash == null ? earlier == null : underKeptHashes.add(original)) {
            waiting.add(new Pair(original, copy, trail, keptHash));
        }
    }

    private static boolean standsFor(Object copy, Object original) {
        Class<?> expected = StoredAs.of(original);
        return expected == copy.getClass() || expected == StoredAs.of(copy);
    }

    private void compare(Pair pair) {
        Object original = pair.original();
        Object copy = pair.copy();
        Trail trail = pair.trail();
        keptHash = pair.keptHash();
        Class<?> type = copy.getClass();
        Form form = catalog.formOf(Containers.kindOf(type) != null ? type : StoredAs.of(copy));
        if (copy instanceof Map || (copy instanceof Collection && !(copy instanceof List || copy instanceof Queue))) {
            keyed.add(pair);
        }
        if (copy instanceof Object[] array) {
            inOrder((Object[]) original, array, trail);
        } else if (form instanceof ContainerSubclassForm subclass) {
            fields(pair);
            members(subclass.plainViewOf(original), subclass.plainViewOf(copy), trail);
        } else if (form instanceof FieldsForm || type.isRecord()) {
            fields(pair);
        } else if (copy instanceof Optional<?> optional) {
            expect(((Optional<?>) original).orElse(null), optional.orElse(null), trail.to(null));
        } else if (copy instanceof Map.Entry<?, ?> entry) {
            expect(((Map.Entry<?, ?>) original).getKey(), entry.getKey(), trail.to(null));
            expect(((Map.Entry<?, ?>) original).getValue(), entry.getValue(), trail.to(null));
        } else if (!(form instanceof Leaves.Leaf)) {
            members(original, copy, trail);
        }
    }

    private void fields(Pair pair) {
        List<Slot> slots = catalog.slotsOf(pair.copy().getClass());
        for (Slot slot : slots) {
            if (isKeptHash(slot, pair.copy())) {
                keptHash = pair.trail().to(slot.label());
            }
        }
        for (Slot slot : slots) {
            Object original = slot.get(pair.original());
            Object copy = slot.get(pair.copy());
            if (!isTheSameScalar(original, copy)) {
                expect(original, copy, pair.trail().to(slot.label()));
            }
        }
    }

    private static boolean isKeptHash(Slot slot, Object owner) {
        return slot.field().getType() == int.class
                && !(owner instanceof Collection)
                && (slot.field().getName().contains("hash")
                        || slot.field().getName().contains("Hash"))
                && slot.get(owner) instanceof Integer kept
                && kept != 0
                && kept == owner.hashCode();
    }

    /** A short cut for most of what a result holds. */
    private static boolean isTheSameScalar(@Nullable Object original, @Nullable Object copy) {
        return Leaves.hashesByValue(original) && Objects.equals(original, copy);
    }

    private void members(Object original, Object copy, Trail trail) {
        expect(Containers.comparatorOf(original), Containers.comparatorOf(copy), trail);
        @Nullable Object[] originals = Containers.membersOf(original);
        @Nullable Object[] members = Containers.membersOf(copy);
        require(originals.length == members.length, trail);
        boolean unordered = UNORDERED.contains(copy.getClass())
                || (!(copy instanceof List)
                        && copy.getClass().getNestHost() == List.of().getClass().getNestHost())
                || copy.getClass().getNestHost() == Collections.class;
        inOrder(
                originals,
                unordered ? pairedOff(originals, members, copy instanceof Map ? 2 : 1, trail) : members,
                trail);
    }

    private void inOrder(@Nullable Object[] originals, @Nullable Object[] members, Trail trail) {
        require(originals.length == members.length, trail);
        Trail member = trail.to(null);
        for (int i = 0; i < originals.length; i++) {
            if (!isTheSameScalar(originals[i], members[i])) {
                expect(originals[i], members[i], member);
            }
        }
    }

    /** The copy's members in the order of the original's. */
    private @Nullable Object[] pairedOff(
            @Nullable Object[] originals, @Nullable Object[] members, int stride, Trail trail) {
        Map<@Nullable Object, Integer> byValue = new HashMap<>();
        IdentityHashMap<@Nullable Object, Integer> byIdentity = new IdentityHashMap<>();
        for (int i = 0; i < members.length; i += stride) {
            (isPairedByValue(members[i]) ? byValue : byIdentity).put(members[i], i);
        }
        @Nullable Object[] paired = new Object[members.length];
        for (int i = 0; i < originals.length; i += stride) {
            Object key = originals[i];
            Integer place = key == null || isPairedByValue(key)
                    ? byValue.remove(key)
                    : byIdentity.remove(likelyCopy.apply(Entities.unproxied(key)));
            if (place == null) {
                throw differs(trail);
            }
            System.arraycopy(members, place, paired, i, stride);
        }
        return paired;
    }

    private static boolean isPairedByValue(@Nullable Object key) {
        return Leaves.hashesByValue(key) || key instanceof Enum;
    }

    private void requireFindsItsKeys(Pair pair) {
        Object copy = pair.copy();
        if (Jdk.isCopiedByFields(copy.getClass())) {
            // A wrapper: what it wraps is checked.
            return;
        }
        Object container = catalog.formOf(copy.getClass()) instanceof ContainerSubclassForm subclass
                ? subclass.plainViewOf(copy)
                : copy;
        boolean ownTable = keepsItsOwnTable(container);
        Collection<?> keys = container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
        for (Object key : keys) {
            if (ownTable && !Leaves.hashesByValue(key)) {
                throw new Unstorable("is a " + copy.getClass().getName()
                                + " whose keys may hash differently in another process")
                        .at(pair.trail());
            }
            require(!(ownTable || keys instanceof Set) || keys.contains(key), pair.trail());
        }
    }

    /** A library's hash table is copied as it is laid out. That it works here does not show that it works elsewhere. */
    private boolean keepsItsOwnTable(Object container) {
        return !Classes.isOfTheJdk(container.getClass())
                && !(container instanceof SortedSet || container instanceof SortedMap)
                && catalog.formOf(StoredAs.of(container)) instanceof FieldsForm
                && catalog.slotsOf(container.getClass()).stream()
                        .anyMatch(slot -> slot.field().getType().isArray());
    }

    private static void require(boolean same, Trail trail) {
        if (!same) {
            throw differs(trail);
        }
    }

    private static Unstorable differs(Trail trail) {
        return new Unstorable("does not come back from a copy as it was").at(trail);
    }
}
