package io.cachelab.quarkus.values;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The instances that an immutable class keeps in its own static final fields, such as Jackson's {@code MissingNode} or a
 * Kotlin {@code object}. Code compares those with {@code ==}, so they come back as themselves.
 */
final class Constants {
    static final Constants NONE = new Constants(Map.of(), List.of());

    private final Map<String, Object> byName;
    private final List<Slot> slots;

    private Constants(Map<String, Object> byName, List<Slot> slots) {
        this.byName = byName;
        this.slots = slots;
    }

    static Constants of(Class<?> type, List<Slot> slots) {
        Map<String, Object> byName = new HashMap<>();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())
                    && Modifier.isFinal(field.getModifiers())
                    && field.getType().isAssignableFrom(type)
                    && field.trySetAccessible()) {
                Object constant = new Slot(field).get(type);
                if (constant != null && constant.getClass() == type) {
                    byName.put(field.getName(), constant);
                }
            }
        }
        return new Constants(byName, slots);
    }

    /** Something is written even for a class without constants, which another release may have given some. */
    @SuppressWarnings("ReferenceEquality")
    void write(Output output, Object value) {
        String name = null;
        for (Map.Entry<String, Object> constant : byName.entrySet()) {
            if (constant.getValue() == value) {
                name = constant.getKey();
            }
        }
        output.writeString(name);
    }

    Object resolve(Input input, Object read) {
        String name = input.readString();
        if (name == null) {
            return read;
        }
        Object constant = byName.get(name);
        if (constant == null || !slots.stream().allMatch(slot -> Objects.equals(slot.get(constant), slot.get(read)))) {
            throw new KryoException("a constant has another value here");
        }
        return constant;
    }
}
