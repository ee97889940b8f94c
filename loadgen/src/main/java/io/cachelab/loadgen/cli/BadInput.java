package io.cachelab.loadgen.cli;

/** The user's arguments or files are at fault. The message is printed as one line, and the exit status is 2. */
public final class BadInput extends RuntimeException {
    public BadInput(String message) {
        super(message);
    }
}
