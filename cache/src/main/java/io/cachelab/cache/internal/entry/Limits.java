package io.cachelab.cache.internal.entry;

import io.cachelab.cache.Namespace;
import java.time.Duration;
import java.util.regex.Pattern;

/** Refuses names, batches and times that are out of bounds. */
public final class Limits {
    static final int MAX_LENGTH = 4096;

    private static final Pattern NAMESPACE = Pattern.compile("[A-Za-z0-9_.-]{1,64}");

    private Limits() {}

    public static void requireNamespace(String name) {
        if (!NAMESPACE.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "namespace must be 1 to 64 letters, digits, dots, dashes or underscores, not '" + name + "'");
        }
    }

    public static void requireBatch(int size) {
        if (size > Namespace.MAX_BATCH) {
            throw new IllegalArgumentException(
                    "One call may name at most " + Namespace.MAX_BATCH + " keys and tags, not " + size);
        }
    }

    public static void requireTime(String name, Duration time, int leastMillis, Duration most) {
        if (time.isNegative() || time.compareTo(most) > 0 || time.toMillis() < leastMillis) {
            throw new IllegalArgumentException(name + " must be from " + leastMillis + " ms to "
                    + (most.toDays() == 1 ? "a day" : most.toDays() + " days") + ", not " + time);
        }
    }

    public static String requireName(String what, String name) {
        if (name.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(
                    what + " must be at most " + MAX_LENGTH + " characters long, not " + name.length());
        }
        requireWellFormed(what, name);
        return name;
    }

    /** UTF-8 writes every unpaired surrogate as '?', which would give different texts one Redis key. */
    public static void requireWellFormed(String what, String text) {
        if (!isWellFormed(text)) {
            throw new IllegalArgumentException(what + " holds half a surrogate pair");
        }
    }

    static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isSurrogate(c) && (++i == text.length() || !Character.isSurrogatePair(c, text.charAt(i)))) {
                return false;
            }
        }
        return true;
    }
}
