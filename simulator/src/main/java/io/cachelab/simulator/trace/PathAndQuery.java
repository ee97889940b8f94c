package io.cachelab.simulator.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** A URL's path and its {@code name=value} parameters. They are never decoded, so no value can pose as a parameter. */
public record PathAndQuery(String path, List<String> parameters) {
    public static PathAndQuery of(String key) {
        int query = key.indexOf('?');
        return query < 0
                ? new PathAndQuery(key, List.of())
                : new PathAndQuery(
                        key.substring(0, query),
                        List.of(key.substring(query + 1).split("&", -1)));
    }

    public static String nameOf(String parameter) {
        int equals = parameter.indexOf('=');
        return equals < 0 ? parameter : parameter.substring(0, equals);
    }

    public PathAndQuery keeping(Predicate<String> names) {
        List<String> kept = new ArrayList<>(parameters);
        kept.removeIf(parameter -> !names.test(nameOf(parameter)));
        return new PathAndQuery(path, kept);
    }

    /** In order of name. A repeated parameter keeps the order of its values, which may matter to the server. */
    public PathAndQuery sorted() {
        List<String> sorted = new ArrayList<>(parameters);
        sorted.sort(Comparator.comparing(PathAndQuery::nameOf));
        return new PathAndQuery(path, sorted);
    }

    @Override
    public String toString() {
        return parameters.isEmpty() ? path : path + "?" + String.join("&", parameters);
    }
}
