package io.cachelab.quarkus.encoding;

import io.quarkus.arc.ClientProxy;
import io.quarkus.cache.CompositeCacheKey;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object's types and contents as text, the same in every process. Text carries its length and groups are bracketed,
 * so no content can pose as structure. Neither {@code toString} nor JSON would do: both may leave things out.
 */
final class Fingerprint {
    private static final int MAX_DEPTH = 100;

    private final StringBuilder out = new StringBuilder();

    private Fingerprint() {}

    /** Throws {@link IllegalArgumentException} for an object whose contents cannot be seen. */
    static String of(@Nullable Object value) {
        return of(value, 0);
    }

    private static String of(@Nullable Object value, int depth) {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.add(value, depth);
        return fingerprint.out.toString();
    }

    private void add(@Nullable Object value, int depth) {
        if (value == null) {
            out.append("null");
        } else if (depth > MAX_DEPTH) {
            throw refused(value, "it refers to itself or is nested more than " + MAX_DEPTH + " deep");
        } else if (value instanceof String text) {
            text("S", text);
        } else if (value instanceof Enum<?> constant) {
            text(constant.getDeclaringClass().getName() + "=", constant.name());
        } else if (Classes.isScalar(value.getClass())) {
            text(value.getClass().getSimpleName(), value.toString());
        } else if (value instanceof Date date) {
            date(date);
        } else if (value instanceof byte[] bytes) {
            text("bytes", HexFormat.of().formatHex(bytes));
        } else {
            group(value, depth + 1);
            if (value instanceof Collection || value instanceof Map) {
                contents(value, Classes.fieldsAddedToAContainer(value.getClass()), depth + 1);
            }
            out.append(')');
        }
    }

    @SuppressWarnings("JavaUtilDate") // The caller's choice; java.sql.Date has no toInstant.
    private void date(Date date) {
        text(
                date.getClass().getName(),
                date.getTime() + (date instanceof Timestamp exact ? "." + exact.getNanos() : ""));
    }

    private void text(String type, String text) {
        out.append(type).append(text.length()).append(':').append(text);
    }

    private void group(Object value, int depth) {
        if (value instanceof ClientProxy
                || value instanceof Proxy
                || value.getClass().isHidden()) {
            throw refused(value, "it is a proxy or a lambda");
        } else if (value instanceof CompositeCacheKey arguments) {
            out.append('(');
            for (Object argument : arguments.getKeyElements()) {
                member(argument, depth);
            }
        } else if (value instanceof Optional<?> optional) {
            out.append("Optional(");
            member(optional.orElse(null), depth);
        } else if (value instanceof Set<?> set) {
            unordered("Set(", set, depth);
        } else if (value instanceof Map<?, ?> map) {
            unordered("Map(", map.entrySet(), depth);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            out.append("Entry(");
            Arrays.asList(entry.getKey(), entry.getValue()).forEach(half -> member(half, depth));
        } else if (value instanceof Collection<?> list) {
            out.append("List(");
            list.forEach(element -> member(element, depth));
        } else if (value.getClass().isArray()) {
            out.append(value.getClass().getTypeName()).append('(');
            for (int i = 0; i < Array.getLength(value); i++) {
                member(Array.get(value, i), depth);
            }
        } else {
            fields(value, depth);
        }
    }

    private void member(@Nullable Object value, int depth) {
        add(value, depth);
        out.append(',');
    }

    private void unordered(String opening, Collection<?> members, int depth) {
        out.append(opening);
        members.stream()
                .map(member -> of(member, depth))
                .sorted()
                .forEach(member -> out.append(member).append(','));
    }

    private void fields(Object value, int depth) {
        if (Classes.isOfTheJdk(value.getClass())) {
            throw refused(value, "its contents cannot be read");
        }
        out.append(value.getClass().getName()).append('(');
        contents(value, Classes.fields(value.getClass()), depth);
    }

    private void contents(Object value, List<Field> fields, int depth) {
        for (Field field : fields) {
            try {
                member(field.get(value), depth);
            } catch (IllegalAccessException e) {
                throw refused(value, "its field " + field.getName() + " cannot be read");
            }
        }
    }

    private static IllegalArgumentException refused(Object value, String why) {
        return new IllegalArgumentException(value.getClass().getName() + " cannot be part of a cache key: " + why
                + ". Mark the arguments that identify the result with @CacheKey, or use a CacheKeyGenerator.");
    }
}
