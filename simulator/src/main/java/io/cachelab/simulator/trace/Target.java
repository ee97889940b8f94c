package io.cachelab.simulator.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** A URL's path and its {@code name=value} parameters. They are never decoded, so no value can pose as a parameter. */
public record Target(String path, List<String> parameters) {
    public static Target of(String key) {
        int query = key.indexOf('?');
        return query < 0
                ? new Target(key, List.of())
                : new Target(
                        key.substring(0, query),
                        List.of(key.substring(query + 1).split("&", -1)));
    }

    public static String nameOf(String parameter) {
        int equals = parameter.indexOf('=');
        return equals < 0 ? parameter : parameter.substring(0, equals);
    }

    public Target keeping(Predicate<String> names) {
        List<String> kept = new ArrayList<>(parameters);
        kept.removeIf(parameter -> !names.test(nameOf(parameter)));
        return new Target(path, kept);
    }

    /** In order of name. A repeated parameter keeps the order of its values, which may matter to the server. */
    public Target sorted() {
        List<String> sorted = new ArrayList<>(parameters);
        sorted.sort(Comparator.comparing(Target::nameOf));
        return new Target(path, sorted);
    }

    @Override
    public String toString() {
        return parameters.isEmpty() ? path : path + "?" + String.join("&", parameters);
    }
}
