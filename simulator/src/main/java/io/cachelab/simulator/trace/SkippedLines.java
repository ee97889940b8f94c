package io.cachelab.simulator.trace;

/** Counts the lines that gave no request. */
public final class SkippedLines {
    private long unreadable;
    private long firstLine;
    private String firstReason = "";
    private long otherMethods;

    void add(long line, long lines, String reason) {
        if (unreadable == 0) {
            firstLine = line;
            firstReason = reason;
        }
        unreadable += lines;
    }

    void addOtherMethod() {
        otherMethods++;
    }

    /** Cut-off and foreign lines. Blank lines, titles and headers are not counted. */
    public long unreadable() {
        return unreadable;
    }

    /** The number of the first unreadable line, or 0. */
    public long firstLine() {
        return firstLine;
    }

    /** Sound lines of an access log that are not GETs. */
    public long otherMethods() {
        return otherMethods;
    }

    public String describe() {
        return unreadable + (unreadable == 1 ? " line" : " lines") + " could not be read; the first, line " + firstLine
                + ", " + firstReason;
    }
}
