package io.cachelab.quarkus.values;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one object graph at a time, as {@link GraphWriter} wrote it. */
final class GraphReader extends Kryo {
    private static final Input NOTHING = new Input(new byte[0]);

    private final Catalog catalog;
    private final List<Form> named = new ArrayList<>();
    private final Deque<Runnable> later = new ArrayDeque<>();

    /** Each puts the members into one set or map, afresh, and can be run again. */
    private final List<Runnable> keyedFills = new ArrayList<>();

    private int fillsTried;
    private Input input = NOTHING;
    private long allowance;
    private boolean metMutable;

    GraphReader(Catalog catalog) {
        super(new MapReferenceResolver());
        this.catalog = catalog;
        setAutoReset(false);
        setMaxDepth(2 * GraphWriter.MAX_DEPTH);
    }

    Object readGraph(byte[] entry) {
        input = new Input(entry, Seal.LENGTH, entry.length - Seal.LENGTH);
        allowance = entry.length;
        Object root = readPart();
        boolean outOfOrder = !later.isEmpty();
        while (!later.isEmpty()) {
            later.remove().run();
        }
        if (root == null || input.position() != entry.length) {
            throw new KryoException("the entry is not one value");
        }
        if (outOfOrder) {
            // A set that was put off comes after the set whose hashes depend on it.
            for (int i = keyedFills.size() - 1; i >= 0; i--) {
                attempt(keyedFills.get(i));
            }
        }
        keyedFills.forEach(Runnable::run);
        return root;
    }

    Input input() {
        return input;
    }

    /** Whether anything in the graph just read could be changed. */
    boolean metMutable() {
        return metMutable;
    }

    @Nullable
    Object objectAt(int id) {
        return id < 0 ? null : getReferenceResolver().getReadObject(Object.class, id);
    }

    @Nullable
    Object readPart() {
        int tag = input.readVarInt(true);
        for (; tag == GraphWriter.AHEAD; tag = input.readVarInt(true)) {
            readPart();
        }
        if (tag == GraphWriter.NULL) {
            return null;
        }
        Form form = tag == GraphWriter.NEW_FORM ? readForm() : named.get(tag - GraphWriter.FIRST_FORM);
        return readObject(input, form.type(), form);
    }

    @Nullable
    Object[] readParts(int count) {
        @Nullable Object[] parts = new Object[allow(count)];
        for (int i = 0; i < count; i++) {
            parts[i] = readPart();
        }
        return parts;
    }

    /** Every part takes a byte, so an entry has no cause to make room for more parts, in all, than it has bytes. */
    int allow(int parts) {
        allowance -= parts;
        if (parts < 0 || allowance < 0) {
            throw new KryoException("the entry claims more parts than it can hold");
        }
        return parts;
    }

    private Form readForm() {
        Form form = catalog.formOf(readType());
        named.add(form);
        metMutable |= form.isMutable();
        return form;
    }

    Class<?> readType() {
        Class<?> type = catalog.classOf(input.readLong());
        for (int dimensions = input.readVarInt(true); dimensions > 0; dimensions--) {
            type = type.arrayType();
        }
        return type;
    }

    void fillNowOrLater(Form.Fillable form, Object created) {
        int count = input.readVarInt(true);
        if (count == GraphWriter.LATER) {
            later.add(() -> fillNowOrLater(form, created));
            if (form instanceof FieldsForm fields) {
                fields.fill(this, created, fields.partCount());
            }
        } else {
            form.fill(this, created, count - 1);
        }
    }

    /** Runs when every object has its fields. */
    void onceComplete(Runnable fill) {
        keyedFills.add(fill);
    }

    /** For a constructor, which may look into the sets that it is given. They are filled again at the end. */
    void completeSoFar() {
        while (fillsTried < keyedFills.size()) {
            attempt(keyedFills.get(fillsTried++));
        }
    }

    @SuppressWarnings("EmptyCatch")
    private static void attempt(Runnable fill) {
        try {
            fill.run();
        } catch (RuntimeException unfinishedKey) {
            // The last run, which is not forgiven, has whole keys.
        }
    }

    @Override
    public void reset() {
        super.reset();
        named.clear();
        keyedFills.clear();
        fillsTried = 0;
        input = NOTHING;
        metMutable = false;
    }
}
