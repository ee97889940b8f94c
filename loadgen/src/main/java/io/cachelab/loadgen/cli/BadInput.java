package io.cachelab.loadgen.cli;

/** The user's arguments or files are at fault. The message is printed as one line, and the exit status is 2. */
public final class BadInput extends RuntimeException {
    public BadInput(String message) {
        super(message);
    }

    /** Refuses NaN too. */
    public static void requireRange(String option, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            String range = Double.isInfinite(most)
                    ? "at least " + Terminal.number(least)
                    : "from " + Terminal.number(least) + " to " + Terminal.number(most);
            throw new BadInput(option + " must be " + range + ", not "
                    + (Double.isFinite(value) ? Terminal.number(value) : value));
        }
    }
}
