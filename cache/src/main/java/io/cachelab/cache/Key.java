package io.cachelab.cache;

import io.cachelab.cache.internal.entry.Limits;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * Builds a key such as {@code product:v1:7} or {@code list:v2?page=2&sort=price}. Every input is percent-encoded, so
 * none can pose as a separator, and different inputs never give one key.
 */
public final class Key {
    private final String text;

    private Key(String text) {
        this.text = text;
    }

    /** Raise {@code shapeVersion} when the value's shape changes, and old entries are never read again. */
    public static Key of(String kind, int shapeVersion) {
        return new Key(escape(kind) + ":v" + shapeVersion);
    }

    public Key part(String part) {
        return new Key(text + ":" + escape(part));
    }

    public Key part(long part) {
        return new Key(text + ":" + part);
    }

    /** Adds the allowed parameters in order of name. A repeated parameter keeps the order of its values. */
    public Key parameters(Map<String, List<String>> parameters, Set<String> allowed) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String name : new TreeSet<>(allowed)) {
            for (String value : parameters.getOrDefault(name, List.of())) {
                query.add(escape(name) + "=" + escape(value));
            }
        }
        return new Key(text + query);
    }

    private static String escape(String input) {
        Limits.requireWellFormed("key", input);
        return URLEncoder.encode(input, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return text;
    }
}
