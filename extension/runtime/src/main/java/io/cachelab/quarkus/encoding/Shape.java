package io.cachelab.quarkus.encoding;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type with all its fields, and theirs in turn. */
final class Shape {
    private final StringBuilder description = new StringBuilder();
    private final Set<Class<?>> seen = new HashSet<>();
    private final TypeFactory types;
    private boolean immutable = true;

    Shape(JavaType type, TypeFactory types) {
        this.types = types;
        add(type);
    }

    /** Changes when a field is added, removed, renamed or retyped, so that another release's entries are misses. */
    String id() {
        return Keys.digest(description.toString()).substring(0, Values.ID_LENGTH);
    }

    /** Whether no caller could change a value of this type under another's feet. */
    boolean isImmutable() {
        return immutable;
    }

    private void add(JavaType type) {
        Class<?> raw = type.getRawClass();
        description.append(raw.getName()).append('(');
        immutable &=
                raw.isPrimitive() || raw.isEnum() || raw.isRecord() || raw == Optional.class || Classes.isScalar(raw);
        // Fields once a class, and no arguments of a self-reference: a type may hold itself, or be its own argument.
        boolean first = seen.add(raw);
        if (type.isArrayType()) {
            add(type.getContentType());
        }
        if (!(type instanceof ResolvedRecursiveType)) {
            type.getBindings().getTypeParameters().forEach(this::add);
        }
        if (first && !Classes.isOfTheJdk(raw) && !raw.isEnum()) {
            for (Field field : Classes.fields(raw)) {
                description.append(field.getName()).append(':');
                add(types.resolveMemberType(field.getGenericType(), type.getBindings()));
                addSubtypes(field.getAnnotation(JsonSubTypes.class));
            }
            addSubtypes(raw.getAnnotation(JsonSubTypes.class));
            if (raw.isSealed()) {
                Stream.of(raw.getPermittedSubclasses()).forEach(subtype -> add(types.constructType(subtype)));
            }
        }
        description.append(')');
    }

    private void addSubtypes(@Nullable JsonSubTypes subtypes) {
        if (subtypes != null) {
            Stream.of(subtypes.value()).forEach(subtype -> add(types.constructType(subtype.value())));
        }
    }
}
