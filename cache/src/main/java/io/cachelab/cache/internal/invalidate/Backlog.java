package io.cachelab.cache.internal.invalidate;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The invalidations that this replica still owes to Redis. Until one is delivered, its keys are not read. */
public final class Backlog {
    static final int MAX_KEYS = 100_000;

    /** {@code number} tells an invalidation from a later one of the same key, which a delivery under way may miss. */
    record Owed(Invalidation invalidation, long number) {}

    private final Map<String, Owed> byKey = new HashMap<>();
    private long lastNumber;
    private volatile int size;

    /** Returns false, having added nothing, if there is no room. */
    boolean add(List<Invalidation> invalidations) {
        long added = invalidations.stream()
                .flatMap(Invalidation::allKeys)
                .filter(key -> !owes(key))
                .count();
        if (byKey.size() + added > MAX_KEYS) {
            return false;
        }
        for (Invalidation invalidation : invalidations) {
            Owed owed = new Owed(invalidation, ++lastNumber);
            invalidation.allKeys().forEach(key -> byKey.put(key, owed));
        }
        size = byKey.size();
        return true;
    }

    List<Owed> all() {
        return byKey.entrySet().stream()
                .filter(entry ->
                        entry.getKey().equals(entry.getValue().invalidation().key()))
                .map(Map.Entry::getValue)
                .toList();
    }

    void delivered(Owed owed) {
        owed.invalidation().allKeys().forEach(key -> byKey.remove(key, owed));
        size = byKey.size();
    }

    public boolean owes(String key) {
        return byKey.containsKey(key);
    }

    public boolean owesAny(Collection<String> keys) {
        return !byKey.isEmpty() && keys.stream().anyMatch(this::owes);
    }

    /** Safe to call from any thread. */
    public int size() {
        return size;
    }
}
