package io.cachelab.quarkus.values;

import io.cachelab.quarkus.encoding.Classes;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One field of an object, read and written without running any of the object's code. */
class Slot {
    private final Field field;
    private final @Nullable String label;

    Slot(Field field) {
        this.field = field;
        Class<?> owner = field.getDeclaringClass();
        String name = owner.isAnonymousClass() ? owner.getName() : owner.getSimpleName();
        this.label = Classes.isOfTheJdk(owner) ? null : name + "." + field.getName();
    }

    /**
     * The fields that a copy carries, in an order that every process agrees on. Transient ones count, except in the
     * JDK, where they are caches. What Hibernate's enhancement adds ties an entity to its session, and stays behind.
     */
    static List<Field> fieldsOf(Class<?> type) {
        boolean withJdkFields = Jdk.isCopiedByFields(Classes.jdkBaseOf(type));
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            boolean ofTheJdk = Classes.isOfTheJdk(level);
            if (ofTheJdk && !withJdkFields) {
                break;
            }
            fields.addAll(
                    0,
                    Stream.of(level.getDeclaredFields())
                            .filter(field -> !Modifier.isStatic(field.getModifiers()))
                            .filter(field -> !field.getName().startsWith("$$_hibernate_"))
                            .filter(field -> !ofTheJdk || !isACache(field))
                            .sorted(Comparator.comparing(Field::getName))
                            .toList());
        }
        return fields;
    }

    private static boolean isACache(Field field) {
        // Properties keeps its entries in a transient map.
        return Modifier.isTransient(field.getModifiers()) && field.getDeclaringClass() != Properties.class;
    }

    static List<Slot> allOf(Class<?> type) {
        return fieldsOf(type).stream()
                .map(field -> field.trySetAccessible() ? new Slot(field) : new ClosedSlot(field))
                .toList();
    }

    final Field field() {
        return field;
    }

    /** Such as "Book.reviews". A field of the JDK's would tell a user nothing, and has none. */
    final @Nullable String label() {
        return label;
    }

    @Nullable
    Object get(Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    void set(Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw misfit();
        }
    }

    final Unstorable misfit() {
        return new Unstorable("cannot hold the copy of its value").at(Trail.ROOT.to(label));
    }
}
