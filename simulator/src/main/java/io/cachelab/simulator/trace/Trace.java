package io.cachelab.simulator.trace;

/** Requests in the order they were made. One thread reads a trace at a time. */
public interface Trace extends AutoCloseable {
    /** Overwrites {@code request} with the next one, or returns false at the end. */
    boolean next(TraceRequest request);

    Shape shape();

    /** The lines passed over so far. */
    SkippedLines skips();

    @Override
    default void close() {}

    /** What a trace holds. The description tells the user how it was understood. */
    record Shape(String description, boolean hasTimes, boolean hasSizes) {}

    /** What the caller cannot do without. A column that nobody needs may be unreadable. */
    record Needs(boolean times, boolean sizes) {
        public static final Needs KEYS_ONLY = new Needs(false, false);
    }
}
