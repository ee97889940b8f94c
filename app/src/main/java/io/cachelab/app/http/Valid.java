package io.cachelab.app.http;

import org.jspecify.annotations.Nullable;

/** Checks on a request's values. Each returns the value, or refuses it with a 400 that names the field. */
public final class Valid {
    private Valid() {}

    public static <T> T present(String field, @Nullable T value) {
        if (value == null) {
            throw Problem.badInput(field + " is missing");
        }
        return value;
    }

    public static long number(String field, @Nullable Long value, long least, long most) {
        long number = present(field, value);
        if (number < least || number > most) {
            throw Problem.badInput(field + " must be from " + least + " to " + most + ", not " + number);
        }
        return number;
    }

    public static String text(String field, String text, int maxLength) {
        if (text.isBlank() || text.codePointCount(0, text.length()) > maxLength) {
            throw Problem.badInput(field + " must be 1 to " + maxLength + " characters, and not blank");
        }
        // PostgreSQL refuses the first, and UTF-8 would turn the second into a question mark.
        if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
            throw Problem.badInput(field + " must not hold a NUL or half a surrogate pair");
        }
        return text;
    }
}
