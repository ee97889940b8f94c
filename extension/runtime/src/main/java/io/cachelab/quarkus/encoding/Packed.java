package io.cachelab.quarkus.encoding;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicReference;

/** A result as the engine holds it, which many callers may open. */
public abstract sealed class Packed {
    /** The value, for one caller. */
    public abstract Object open();

    abstract byte[] bytes() throws IOException;

    /** One instance serves everybody. */
    static final class Shared extends Packed {
        private final Object value;
        private final byte[] bytes;

        Shared(Object value, byte[] bytes) {
            this.value = value;
            this.bytes = bytes;
        }

        @Override
        public Object open() {
            return value;
        }

        @Override
        byte[] bytes() {
            return bytes;
        }
    }

    /** Each caller gets an instance of its own, and may change it. */
    static final class Copied extends Packed {
        private final AtomicReference<Object> unclaimed;
        private final byte[] bytes;
        private final Values.Format format;

        Copied(Object first, byte[] bytes, Values.Format format) {
            this.unclaimed = new AtomicReference<>(first);
            this.bytes = bytes;
            this.format = format;
        }

        @Override
        public Object open() {
            Object first = unclaimed.getAndSet(null);
            try {
                return first != null ? first : format.read(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        byte[] bytes() {
            return bytes;
        }
    }

    /** Served to those who waited for it, and not stored. */
    static final class Unstorable extends Packed {
        private final Object value;
        private final String why;

        Unstorable(Object value, String why) {
            this.value = value;
            this.why = why;
        }

        @Override
        public Object open() {
            return value;
        }

        @Override
        byte[] bytes() throws IOException {
            throw new IOException(why);
        }
    }
}
