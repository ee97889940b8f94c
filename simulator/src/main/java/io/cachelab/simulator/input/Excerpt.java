package io.cachelab.simulator.input;

/** A user's text, short enough for a message or a table. */
public final class Excerpt {
    private Excerpt() {}

    /** Ends the text with dots if it is longer than the limit. */
    public static String cut(String text, int limit) {
        return text.codePointCount(0, text.length()) <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit)) + "...";
    }

    public static String quoted(String text) {
        return "'" + cut(text, 80) + "'";
    }
}
