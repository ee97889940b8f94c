package io.cachelab.quarkus.values;

import io.cachelab.quarkus.encoding.Classes;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The classes that declared ones lead to, through fields, type arguments and sealed families. */
final class Reachable {
    private static final String JACKSON = "com.fasterxml.jackson.databind.node.";

    /** What stands behind a type of a library, which the build does not index. */
    private static final Map<String, List<String>> COMPANIONS = Map.of(
            "com.fasterxml.jackson.databind.JsonNode",
            Stream.of(
                            "Array BigInteger Binary Boolean Decimal Double Float Int Long Missing Null Object POJO Short Text"
                                    .split(" "))
                    .map(kind -> JACKSON + kind + "Node")
                    .toList(),
            "io.vertx.core.json.JsonObject",
            List.of("io.vertx.core.json.JsonArray"),
            "io.vertx.core.json.JsonArray",
            List.of("io.vertx.core.json.JsonObject"),
            "com.google.common.collect.ImmutableMap",
            List.of("com.google.common.collect.ImmutableBiMap"));

    private final Set<Type> seen = new HashSet<>();
    private final Deque<Type> waiting = new ArrayDeque<>();
    private final Set<Class<?>> found = new HashSet<>();

    private Reachable() {}

    static Set<Class<?>> from(Collection<Class<?>> roots) {
        Reachable search = new Reachable();
        search.waiting.addAll(roots);
        while (!search.waiting.isEmpty()) {
            Type type = search.waiting.remove();
            if (search.seen.add(type)) {
                search.visit(type);
            }
        }
        return search.found;
    }

    private void visit(Type type) {
        if (type instanceof ParameterizedType generic) {
            follow(generic.getRawType());
            follow(generic.getActualTypeArguments());
        } else if (type instanceof GenericArrayType array) {
            follow(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            follow(wildcard.getUpperBounds());
            follow(wildcard.getLowerBounds());
        } else if (type instanceof TypeVariable<?> variable) {
            follow(variable.getBounds());
        } else if (type instanceof Class<?> plain && plain.isArray()) {
            follow(plain.getComponentType());
        } else if (type instanceof Class<?> plain && Refusals.of(plain) == null) {
            try {
                if (!Classes.isOfTheJdk(plain) && !plain.isEnum()) {
                    lookInside(plain);
                }
                found.add(plain);
            } catch (ClassNotFoundException | TypeNotPresentException | LinkageError incomplete) {
                // It refers to a library that is absent. Should a result hold one, packing names it.
                found.remove(plain);
            }
        }
    }

    private void lookInside(Class<?> type) throws ClassNotFoundException {
        Slot.fieldsOf(type).forEach(field -> follow(field.getGenericType()));
        if (type.getGenericSuperclass() != null) {
            follow(type.getGenericSuperclass());
        }
        if (type.isSealed()) {
            follow(type.getPermittedSubclasses());
        }
        for (String name : COMPANIONS.getOrDefault(type.getName(), List.of())) {
            follow(Class.forName(name, false, type.getClassLoader()));
        }
    }

    private void follow(Type... types) {
        Collections.addAll(waiting, types);
    }
}
