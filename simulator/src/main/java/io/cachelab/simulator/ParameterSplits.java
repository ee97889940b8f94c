package io.cachelab.simulator;

import io.cachelab.simulator.trace.PathAndQuery;
import io.cachelab.simulator.trace.RawText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Finds the query parameters that split one page over many keys. Each key that a change merges into another saves one
 * miss in a cache that holds everything, so the gain is exact and needs only the distinct keys.
 */
final class ParameterSplits {
    private static final int MAX_NAMES = 50;

    private record Change(String label, BitSet candidates, UnaryOperator<PathAndQuery> rule) {}

    private final KeyIndex keys;
    private final long requests;
    private final BitSet withQuery = new BitSet();

    ParameterSplits(KeyIndex keys, long requests) {
        this.keys = keys;
        this.requests = requests;
        for (int key = 0; key < keys.store.size(); key++) {
            if (keys.store.hasByte(key, '?')) {
                withQuery.set(key);
            }
        }
    }

    /** The changes that would merge keys, the greatest gain first. */
    List<SimulationResult.Split> find(Consumer<String> progress) {
        if (withQuery.isEmpty()) {
            return List.of();
        }
        return changes().parallelStream()
                .map(change -> {
                    progress.accept("Trying to " + change.label());
                    return attempt(change);
                })
                .filter(split -> split.keysSaved() > 0)
                .sorted(Comparator.comparingInt(SimulationResult.Split::keysSaved)
                        .reversed())
                .toList();
    }

    private List<Change> changes() {
        Map<String, BitSet> keysByName = commonestNames();
        List<Change> changes = new ArrayList<>();
        groups(keysByName).forEach((names, label) -> {
            BitSet holders = new BitSet();
            names.forEach(name -> holders.or(keysByName.get(name)));
            changes.add(new Change(
                    "drop " + RawText.decode(label), holders, url -> url.keeping(name -> !names.contains(name))));
        });
        changes.add(new Change("sort the parameters", withQuery, PathAndQuery::sorted));
        changes.add(new Change("drop every parameter", withQuery, url -> url.keeping(name -> false)));
        return changes;
    }

    private Map<String, BitSet> commonestNames() {
        Map<String, Integer> counts = new HashMap<>();
        withQuery.stream().forEach(key -> namesIn(key).forEach(name -> counts.merge(name, 1, Integer::sum)));
        Map<String, BitSet> keysByName = new HashMap<>();
        counts.entrySet().stream()
                .filter(entry -> !entry.getKey().isEmpty())
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_NAMES)
                .forEach(entry -> keysByName.put(entry.getKey(), new BitSet()));
        withQuery.stream().forEach(key -> {
            for (String name : namesIn(key)) {
                BitSet holders = keysByName.get(name);
                if (holders != null) {
                    holders.set(key);
                }
            }
        });
        return new TreeMap<>(keysByName);
    }

    private List<String> namesIn(int key) {
        List<String> names =
                new ArrayList<>(PathAndQuery.of(keys.store.raw(key)).parameters());
        names.replaceAll(PathAndQuery::nameOf);
        return names;
    }

    /**
     * The sets of names to try, with their labels. Tracking parameters come in company, and dropping one of them gains
     * nothing. So names are also tried together when they share a prefix, or always appear in the same keys.
     */
    private static Map<Set<String>, String> groups(Map<String, BitSet> keysByName) {
        Map<Set<String>, String> groups = new LinkedHashMap<>();
        keysByName.keySet().forEach(name -> groups.put(Set.of(name), name));
        keysByName.forEach((name, holders) -> {
            String prefix = name.substring(0, name.indexOf('_') + 1);
            List<String> family = keysByName.keySet().stream()
                    .filter(other -> !prefix.isEmpty() && other.startsWith(prefix))
                    .toList();
            List<String> companions = keysByName.keySet().stream()
                    .filter(other -> holders.equals(keysByName.get(other)))
                    .toList();
            for (List<String> group : List.of(family, companions)) {
                if (group.size() > 1) {
                    groups.putIfAbsent(Set.copyOf(group), String.join(", ", group));
                }
            }
        });
        return groups;
    }

    /** A changed key that is in the trace already is one that the change leaves alone, so it adds no key. */
    private SimulationResult.Split attempt(Change change) {
        KeyIndex added = new KeyIndex();
        int affected = 0;
        for (int key : change.candidates().stream().toArray()) {
            PathAndQuery before = PathAndQuery.of(keys.store.raw(key));
            PathAndQuery after = change.rule().apply(before);
            if (!after.equals(before)) {
                affected++;
                String changed = after.toString();
                if (!keys.contains(changed)) {
                    added.add(changed);
                }
            }
        }
        int saved = affected - added.store.size();
        return new SimulationResult.Split(change.label(), affected, saved, (double) saved / requests);
    }
}
