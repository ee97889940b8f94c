package io.cachelab.quarkus.values;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** How the objects of one class are written and read. A form keeps no state, so all of a cache's Kryos share it. */
abstract class Form extends Serializer<Object> {
    private final Class<?> type;
    private final boolean mutable;

    Form(Class<?> type, boolean mutable) {
        this.type = type;
        this.mutable = mutable;
    }

    final Class<?> type() {
        return type;
    }

    /** Whether the object itself can change, whatever its parts can. */
    final boolean isMutable() {
        return mutable;
    }

    abstract void write(GraphWriter writer, Object value);

    abstract Object read(GraphReader reader);

    @Override
    public final void write(Kryo kryo, Output output, Object value) {
        write((GraphWriter) kryo, value);
    }

    @Override
    public final Object read(Kryo kryo, Input input, Class<?> ignored) {
        return read((GraphReader) kryo);
    }

    /** A form whose objects hold others. */
    abstract static class Composite extends Form {
        Composite(Class<?> type, boolean mutable) {
            super(type, mutable);
        }

        abstract @Nullable Object[] parts(Object value);

        /** The field that holds a part, or null for a member of a collection. */
        @Nullable
        String label(int part) {
            return null;
        }
    }

    /**
     * For objects that exist first and get their parts afterwards. Every cycle passes through one, and a deep graph is
     * cut at them, since the parts can wait until the stack has unwound.
     */
    abstract static class Fillable extends Composite {
        Fillable(Class<?> type, boolean mutable) {
            super(type, mutable);
        }

        /** Writes what it takes to create the object. */
        abstract void writeHead(GraphWriter writer, Object value);

        abstract Object create(GraphReader reader);

        abstract void fill(GraphReader reader, Object created, int parts);

        @Override
        final void write(GraphWriter writer, Object value) {
            writeHead(writer, value);
            writer.writePartsNowOrLater(this, parts(value));
        }

        @Override
        final Object read(GraphReader reader) {
            Object created = create(reader);
            reader.reference(created);
            reader.fillNowOrLater(this, created);
            return created;
        }
    }
}
