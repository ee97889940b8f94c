package io.cachelab.quarkus.values;

import io.cachelab.quarkus.encoding.Classes;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the form of a class. */
final class Forms {
    /** Not values themselves, but the arrays in a result may be of them. */
    private static final List<Class<?>> ARRAY_ELEMENTS = List.of(
            boolean.class,
            byte.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class,
            Number.class,
            Comparable.class,
            CharSequence.class,
            Serializable.class,
            Enum.class,
            Collection.class,
            Map.Entry.class);

    private Forms() {}

    /** What any entry may name. */
    static Set<Class<?>> builtIn() {
        Set<Class<?>> types = new HashSet<>(ARRAY_ELEMENTS);
        types.addAll(Leaves.types());
        types.addAll(Containers.types());
        types.addAll(Constructed.jdkTypes());
        types.addAll(Jdk.copiedByFields());
        types.removeIf(Class::isArray);
        return types;
    }

    static Form of(Class<?> type) {
        Form leaf = Leaves.formOf(type);
        if (leaf != null) {
            return leaf;
        }
        if (type.isArray()) {
            return new ArrayForm(type);
        }
        String refusal = Refusals.of(type);
        if (refusal != null) {
            return new Refused(type, refusal);
        }
        Form constructed = Constructed.formOf(type);
        if (constructed != null) {
            return constructed;
        }
        Class<?> base = Classes.jdkBaseOf(type);
        Containers.Kind kind = Containers.kindOf(base);
        if (kind != null) {
            return base == type ? new ContainerForm(type, kind) : new ContainerSubclassForm(type, kind);
        }
        if (Jdk.isCopiedByFields(base) || (base != type && Jdk.isStateless(base))) {
            return new FieldsForm(type);
        }
        return new Refused(type, "is a " + base.getName() + ", which cannot be copied");
    }

    private static final class Refused extends Form {
        private final String why;

        Refused(Class<?> type, String why) {
            super(type, true);
            this.why = why;
        }

        @Override
        void write(GraphWriter writer, Object value) {
            throw new Unstorable(why);
        }

        @Override
        Object read(GraphReader reader) {
            throw new Unstorable(why);
        }
    }
}
