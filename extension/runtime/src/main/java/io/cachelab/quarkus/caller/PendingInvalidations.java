package io.cachelab.quarkus.caller;

import io.cachelab.cache.Namespace;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a write or a transaction will invalidate when it ends. Past a limit, a cache's keys become the whole cache. */
public final class PendingInvalidations {
    private final Map<Invalidatable, Set<String>> keys = new HashMap<>();
    private final Set<Invalidatable> wholeCaches = new HashSet<>();

    public synchronized void add(Invalidatable cache, String key) {
        if (wholeCaches.contains(cache)) {
            return;
        }
        Set<String> itsKeys = keys.computeIfAbsent(cache, ignored -> new HashSet<>());
        itsKeys.add(key);
        if (itsKeys.size() > Namespace.MAX_BATCH) {
            addAllOf(cache);
        }
    }

    public synchronized void addAllOf(Invalidatable cache) {
        wholeCaches.add(cache);
        keys.remove(cache);
    }

    public synchronized void copyTo(PendingInvalidations other) {
        wholeCaches.forEach(other::addAllOf);
        keys.forEach((cache, itsKeys) -> itsKeys.forEach(key -> other.add(cache, key)));
    }

    public synchronized boolean isEmpty() {
        return keys.isEmpty() && wholeCaches.isEmpty();
    }

    synchronized boolean covers(Invalidatable cache, String key) {
        return wholeCaches.contains(cache) || keys.getOrDefault(cache, Set.of()).contains(key);
    }

    /** Sends them all at once, so that the caller waits for the slowest and not for their sum. */
    public synchronized Uni<Void> send() {
        List<Uni<Void>> all = new ArrayList<>();
        wholeCaches.forEach(cache -> all.add(cache.invalidateAll()));
        keys.forEach((cache, itsKeys) -> all.add(cache.invalidate(List.copyOf(itsKeys))));
        return together(all);
    }

    /** Ends when all have, even if one fails early. */
    public static Uni<Void> together(List<Uni<Void>> work) {
        return switch (work.size()) {
            case 0 -> Uni.createFrom().voidItem();
            case 1 -> work.get(0);
            default -> Uni.join().all(work).andCollectFailures().replaceWithVoid();
        };
    }
}
