package io.cachelab.loadgen.simulate;

import io.cachelab.loadgen.trace.Raw;
import io.cachelab.loadgen.trace.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the query parameters that split one page over many keys. Each key that a change merges into another saves one
 * miss in a cache that holds everything, so the gain is exact and needs only the distinct keys.
 */
final class Splits {
    private static final int MAX_NAMES = 50;

    private final KeyIndex keys;
    private final long requests;
    private final int[] withQuery;

    private Splits(KeyIndex keys, long requests) {
        this.keys = keys;
        this.requests = requests;
        this.withQuery = IntStream.range(0, keys.store.size())
                .filter(key -> keys.store.hasByte(key, '?'))
                .toArray();
    }

    /** The changes that would merge keys, the greatest gain first. */
    static List<Answer.Split> find(KeyIndex keys, long requests) {
        Splits splits = new Splits(keys, requests);
        return splits.withQuery.length == 0 ? List.of() : splits.tryChanges();
    }

    private List<Answer.Split> tryChanges() {
        Map<String, int[]> keysByName = commonestNames();
        List<Answer.Split> splits = new ArrayList<>();
        groups(keysByName).forEach((names, label) -> {
            int[] affected = keysByName.entrySet().stream()
                    .filter(entry -> names.contains(entry.getKey()))
                    .flatMapToInt(entry -> Arrays.stream(entry.getValue()))
                    .distinct()
                    .toArray();
            splits.add(
                    attempt("drop " + Raw.decode(label), affected, url -> url.keeping(name -> !names.contains(name))));
        });
        splits.add(attempt("sort the parameters", withQuery, Target::sorted));
        splits.add(attempt("drop every parameter", withQuery, url -> url.keeping(name -> false)));
        return splits.stream()
                .filter(split -> split.keysSaved() > 0)
                .sorted(Comparator.comparingInt(Answer.Split::keysSaved).reversed())
                .toList();
    }

    private Map<String, int[]> commonestNames() {
        Map<String, Integer> counts = new HashMap<>();
        for (int key : withQuery) {
            namesIn(key).forEach(name -> counts.merge(name, 1, Integer::sum));
        }
        Map<String, IntStream.Builder> found = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_NAMES)
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> IntStream.builder()));
        for (int key : withQuery) {
            for (String name : namesIn(key)) {
                IntStream.Builder holders = found.get(name);
                if (holders != null) {
                    holders.add(key);
                }
            }
        }
        Map<String, int[]> keysByName = new TreeMap<>();
        found.forEach((name, holders) -> keysByName.put(name, holders.build().toArray()));
        return keysByName;
    }

    private Set<String> namesIn(int key) {
        Set<String> names = new HashSet<>();
        Target.of(keys.store.raw(key)).parameters().forEach(parameter -> names.add(Target.nameOf(parameter)));
        names.remove("");
        return names;
    }

    /**
     * The sets of names to try, with their labels. Tracking parameters come in company, and dropping one of them gains
     * nothing. So names are also tried together when they share a prefix, or always appear in the same keys.
     */
    private static Map<Set<String>, String> groups(Map<String, int[]> keysByName) {
        Map<Set<String>, String> groups = new LinkedHashMap<>();
        keysByName.keySet().forEach(name -> groups.put(Set.of(name), name));
        keysByName.forEach((name, holders) -> {
            String prefix = name.substring(0, name.indexOf('_') + 1);
            List<String> family = keysByName.keySet().stream()
                    .filter(other -> !prefix.isEmpty() && other.startsWith(prefix))
                    .toList();
            List<String> companions = keysByName.keySet().stream()
                    .filter(other -> Arrays.equals(holders, keysByName.get(other)))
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
    private Answer.Split attempt(String label, int[] candidates, UnaryOperator<Target> change) {
        Set<String> added = new HashSet<>();
        int affected = 0;
        for (int key : candidates) {
            String before = keys.store.raw(key);
            String after = change.apply(Target.of(before)).toString();
            if (!after.equals(before)) {
                affected++;
                if (!keys.contains(after)) {
                    added.add(after);
                }
            }
        }
        int saved = affected - added.size();
        return new Answer.Split(label, affected, saved, (double) saved / requests);
    }
}
