package io.cachelab.quarkus.values;

import io.cachelab.cache.Codec;
import java.io.IOException;
import java.util.Collection;

/**
 * One cache's results, copied by their fields. A result is stored only if it reads back as it was. Safe on any thread.
 */
public final class Values implements Codec<Packed> {
    private final Catalog catalog;
    private final Seal seal;
    private final boolean share;
    private final Spares<GraphWriter> writers;
    private final Spares<GraphReader> readers;

    /**
     * @param known what this cache's results may hold, besides whatever their fields lead to. Replicas read each
     *     other's entries only if they name the same classes, in any order
     * @param share whether one instance serves all callers even if it could be changed
     */
    public Values(Collection<Class<?>> known, boolean share) {
        Catalog classes = new Catalog(known);
        this.catalog = classes;
        this.seal = new Seal(known);
        this.share = share;
        this.writers = new Spares<>(() -> new GraphWriter(classes));
        this.readers = new Spares<>(() -> new GraphReader(classes));
    }

    /** Never throws, loads nothing and leaves the value as it is. {@link Packed#fault} says if it cannot be stored. */
    public Packed pack(Object value) {
        try {
            GraphWriter writer = writers.take();
            byte[] bytes = seal.applyTo(writer.writeGraph(value));
            GraphReader reader = readers.take();
            Object copy = reader.readGraph(bytes);
            new Comparison(catalog, original -> reader.objectAt(writer.idOf(original))).requireSame(value, copy);
            writer.reset();
            writers.giveBack(writer);
            return packed(copy, bytes, reader);
        } catch (Unstorable e) {
            return Packed.unstorable(value, e.sentence());
        } catch (RuntimeException | Error e) {
            return Packed.unstorable(value, Unstorable.after(e).sentence());
        }
    }

    @Override
    public byte[] encode(Packed packed) throws IOException {
        if (packed.fault() != null) {
            throw new IOException(packed.fault());
        }
        return packed.bytes();
    }

    /** Throws for an entry of another release, one with a class that this process has not met, and garbage. */
    @Override
    public Packed decode(byte[] bytes) throws IOException {
        seal.verify(bytes);
        try {
            GraphReader reader = readers.take();
            return packed(reader.readGraph(bytes), bytes, reader);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new IOException("the entry cannot be read by this process", e);
        }
    }

    @Override
    public boolean isAbsent(Packed packed) {
        return packed.isAbsent();
    }

    private Packed packed(Object copy, byte[] bytes, GraphReader reader) {
        boolean oneForAll = share || !reader.metMutable();
        release(reader);
        return oneForAll ? Packed.shared(copy, bytes) : Packed.copied(copy, bytes, this::read);
    }

    private Object read(byte[] bytes) {
        GraphReader reader = readers.take();
        Object copy = reader.readGraph(bytes);
        release(reader);
        return copy;
    }

    /** Not called after a failure, which can leave Kryo in any state. */
    private void release(GraphReader reader) {
        reader.reset();
        readers.giveBack(reader);
    }
}
