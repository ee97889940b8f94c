package io.cachelab.cache;

import org.jspecify.annotations.Nullable;

/** How a load that several reads share has ended. Unless {@code onlyFor} is null, the others must try again. */
record Loaded<V>(Value<V> value, @Nullable Read<V> onlyFor) {
    static <V> Loaded<V> forAll(Value<V> value) {
        return new Loaded<>(value, null);
    }

    boolean isFor(Read<V> read) {
        return onlyFor == null || onlyFor.equals(read);
    }
}
