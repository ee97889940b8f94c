package io.cachelab.quarkus.caller;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A write, a load or an asynchronous transaction that the running code is part of. Frames nest like calls, and follow the code into Mutiny's
 * callbacks and managed executors. Code that outlives a frame still sees it, so a frame counts only until it is closed.
 */
public abstract class Frame {
    static final ThreadLocal<@Nullable Frame> CURRENT = new ThreadLocal<>();

    private final @Nullable Frame outer;
    private volatile boolean closed;

    Frame(@Nullable Frame outer) {
        // Skipping closed frames keeps a task that reschedules itself from building an endless chain.
        this.outer = firstOpen(outer);
    }

    /** The innermost open frame. */
    public static @Nullable Frame current() {
        return firstOpen(CURRENT.get());
    }

    private static @Nullable Frame firstOpen(@Nullable Frame innermost) {
        Frame frame = innermost;
        while (frame != null && frame.closed) {
            frame = frame.outer;
        }
        return frame;
    }

    final @Nullable Frame outer() {
        return firstOpen(outer);
    }

    /** Runs the code as part of this frame. */
    public final <T> T call(Callable<T> code) throws Exception {
        Frame before = CURRENT.get();
        CURRENT.set(this);
        try {
            return code.call();
        } finally {
            CURRENT.set(before);
        }
    }

    /** Tells the frames that the running code is part of. */
    public static void transactionBegan(Transaction transaction) {
        for (Frame frame = current(); frame != null; frame = frame.outer()) {
            frame.began(transaction);
        }
    }

    abstract void began(Transaction transaction);

    public void close() {
        closed = true;
    }
}
