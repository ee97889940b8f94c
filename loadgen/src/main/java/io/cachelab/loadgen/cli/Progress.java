package io.cachelab.loadgen.cli;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Standard error: one line that is rewritten on a terminal, and a line every few seconds in a log. */
public final class Progress {
    private static final long LOG_PERIOD_NANOS = TimeUnit.SECONDS.toNanos(5);
    // tools/lab sets this, because Java cannot tell whether standard error is a terminal.
    private static final String CLEAR_LINE = System.getenv("LAB_TERMINAL") == null ? "" : "\r\033[K";
    private static final AtomicLong LAST_LOGGED = new AtomicLong(System.nanoTime() - LOG_PERIOD_NANOS);

    private Progress() {}

    public static void show(String line) {
        long now = System.nanoTime();
        if (!CLEAR_LINE.isEmpty()) {
            System.err.print(CLEAR_LINE + Terminal.safe(line));
        } else if (now - LAST_LOGGED.get() >= LOG_PERIOD_NANOS) {
            LAST_LOGGED.set(now);
            say(line);
        }
    }

    /** Call before printing results. */
    public static void clear() {
        System.err.print(CLEAR_LINE);
    }

    /** A line that stays. */
    public static void say(String line) {
        System.err.println(CLEAR_LINE + Terminal.safe(line));
    }
}
