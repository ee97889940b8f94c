package io.cachelab.quarkus.values;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field that the JDK keeps from reflection, such as the list behind an unmodifiable view. It is reached as Kryo reaches
 * it, through {@code sun.misc.Unsafe}, which needs no {@code --add-opens}.
 */
final class ClosedSlot extends Slot {
    private final MethodHandle getter;
    private final MethodHandle setter;

    ClosedSlot(Field field) {
        super(field);
        Class<?> held = field.getType().isPrimitive() ? field.getType() : Object.class;
        String kind = Character.toUpperCase(held.getSimpleName().charAt(0))
                + held.getSimpleName().substring(1);
        try {
            Class<?> type = Class.forName("sun.misc.Unsafe");
            Field instance = type.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, field);
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle get = lookup.bind(unsafe, "get" + kind, MethodType.methodType(held, Object.class, long.class));
            MethodHandle put = lookup.bind(
                    unsafe, "put" + kind, MethodType.methodType(void.class, Object.class, long.class, held));
            // Unsafe checks nothing, so the handles are narrowed to the field's own types, which makes them cast.
            getter = MethodHandles.insertArguments(get, 1, offset)
                    .asType(MethodType.methodType(Object.class, field.getDeclaringClass()))
                    .asType(MethodType.methodType(Object.class, Object.class));
            setter = MethodHandles.insertArguments(put, 1, offset)
                    .asType(MethodType.methodType(void.class, field.getDeclaringClass(), field.getType()))
                    .asType(MethodType.methodType(void.class, Object.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new Unstorable(
                    "needs a field of " + field.getDeclaringClass().getName() + " that this JVM keeps closed");
        }
    }

    /** Looks the field up when it is first read, so that a JVM which refuses fails only the values that need it. */
    static Function<Object, @Nullable Object> reader(Class<?> owner, String name) {
        AtomicReference<Slot> found = new AtomicReference<>();
        return object -> {
            Slot slot = found.get();
            if (slot == null) {
                slot = named(owner, name);
                found.set(slot);
            }
            return slot.get(object);
        };
    }

    static Slot named(Class<?> owner, String name) {
        try {
            return new ClosedSlot(owner.getDeclaredField(name));
        } catch (NoSuchFieldException e) {
            throw new Unstorable("is a " + owner.getName() + " of a JDK that is not supported");
        }
    }

    @Override
    @Nullable
    Object get(Object owner) {
        try {
            return (Object) getter.invokeExact(requireNonNull(owner));
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    void set(Object owner, @Nullable Object value) {
        try {
            setter.invokeExact(requireNonNull(owner), value);
        } catch (Throwable e) {
            throw misfit();
        }
    }
}
