package io.cachelab.quarkus.values;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The way from a result to one of its parts. */
final class Trail {
    static final Trail ROOT = new Trail(null, null);

    private static final int MOST_SHOWN = 5;

    private final @Nullable Trail parent;
    private final @Nullable String field;

    private Trail(@Nullable Trail parent, @Nullable String field) {
        this.parent = parent;
        this.field = field;
    }

    /** One step on: to a field such as "Book.reviews", or with null to a member of a collection. */
    Trail to(@Nullable String next) {
        return new Trail(this, next);
    }

    /** Such as "Author.books > Book.reviews". A long way is shown by its last fields, each once. */
    String describe() {
        Deque<String> fields = new ArrayDeque<>();
        for (Trail step = this; step != null && fields.size() < MOST_SHOWN; step = step.parent) {
            if (step.field != null && !fields.contains(step.field)) {
                fields.addFirst(step.field);
            }
        }
        if (parent != null && field == null) {
            return "A member of " + (fields.isEmpty() ? "the result" : String.join(" > ", fields));
        }
        return fields.isEmpty() ? "The result" : String.join(" > ", fields);
    }
}
