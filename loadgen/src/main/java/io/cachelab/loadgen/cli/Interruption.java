package io.cachelab.loadgen.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;

/** Ctrl-C asks the command to finish, and the process waits while it reports and puts things back. */
public final class Interruption {
    private static final int PATIENCE_SECONDS = 60;
    private static final AtomicBoolean REQUESTED = new AtomicBoolean();
    private static final AtomicBoolean WATCHED = new AtomicBoolean();

    private Interruption() {}

    /** A command that never asks this is simply ended by Ctrl-C. */
    public static boolean requested() {
        WATCHED.set(true);
        return REQUESTED.get();
    }

    public static void runAndExit(IntSupplier command) {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            REQUESTED.set(true);
            if (WATCHED.get()) {
                int code = status.completeOnTimeout(1, PATIENCE_SECONDS, TimeUnit.SECONDS)
                        .join();
                System.out.flush();
                Runtime.getRuntime().halt(code);
            }
        }));
        try {
            status.complete(command.getAsInt());
        } finally {
            status.complete(1);
        }
        System.exit(status.join());
    }
}
