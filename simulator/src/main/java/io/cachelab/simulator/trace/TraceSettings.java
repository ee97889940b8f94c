package io.cachelab.simulator.trace;

import io.cachelab.simulator.input.UnusableInput;
import io.cachelab.simulator.trace.TableHeader.Role;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a trace. What is left null is told from the file.
 *
 * @param keyColumn a name, or a number counted from 1; so are the other columns
 * @param keep the only query parameters that stay in a key; a name may end in {@code *}
 * @param drop query parameters that are taken out of a key
 */
public record TraceSettings(
        Kind format,
        @Nullable String keyColumn,
        @Nullable String timeColumn,
        @Nullable String sizeColumn,
        @Nullable List<String> keep,
        @Nullable List<String> drop) {
    /** The formats that a user can insist on, spelled as users write them. */
    public enum Kind {
        auto,
        keys,
        log
    }

    Optional<String> column(Role role) {
        return Optional.ofNullable(
                switch (role) {
                    case KEY -> keyColumn;
                    case TIME -> timeColumn;
                    case SIZE -> sizeColumn;
                });
    }

    boolean namesColumns() {
        return Stream.of(Role.values()).anyMatch(role -> column(role).isPresent());
    }

    /** What to do to each raw key, if anything. */
    Optional<UnaryOperator<String>> keyRule() {
        if (keep != null && drop != null) {
            throw new UnusableInput("give --keep-params or --drop-params, not both");
        }
        if (keep != null) {
            Predicate<String> kept = anyOf(keep);
            return Optional.of(
                    key -> PathAndQuery.of(key).keeping(kept).sorted().toString());
        }
        if (drop != null) {
            Predicate<String> kept = anyOf(drop).negate();
            return Optional.of(key -> PathAndQuery.of(key).keeping(kept).toString());
        }
        return Optional.empty();
    }

    private static Predicate<String> anyOf(List<String> patterns) {
        Predicate<String> any = name -> false;
        for (String pattern : patterns) {
            String raw = RawText.encode(pattern.strip());
            String prefix = raw.endsWith("*") ? raw.substring(0, raw.length() - 1) : null;
            any = any.or(prefix == null ? raw::equals : name -> name.startsWith(prefix));
        }
        return any;
    }
}
