package io.cachelab.loadgen.trace;

import io.cachelab.loadgen.cli.BadInput;
import io.cachelab.loadgen.trace.Header.Role;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a trace. */
public final class TraceOptions {
    enum Kind {
        auto,
        keys,
        log
    }

    @Option(
            names = "--format",
            paramLabel = "KIND",
            description = "auto (the default), keys (each whole line is a key) or log.")
    Kind format = Kind.auto;

    @Option(names = "--key-column", paramLabel = "NAME|N", description = "A table's key column; N counts from 1.")
    private @Nullable String keyColumn;

    @Option(names = "--time-column", paramLabel = "NAME|N", description = "A table's column of ISO or epoch times.")
    private @Nullable String timeColumn;

    @Option(names = "--size-column", paramLabel = "NAME|N", description = "A table's column of sizes in bytes.")
    private @Nullable String sizeColumn;

    @Option(
            names = "--keep-params",
            split = ",",
            paramLabel = "NAME",
            description = "Keep only these query parameters in the key, in order of name. '' keeps none.")
    private @Nullable List<String> keep;

    @Option(
            names = "--drop-params",
            split = ",",
            paramLabel = "NAME",
            description = "Drop these query parameters from the key. 'utm_*' drops all that begin so.")
    private @Nullable List<String> drop;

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
            throw new BadInput("give --keep-params or --drop-params, not both");
        }
        if (keep != null) {
            Predicate<String> kept = anyOf(keep);
            return Optional.of(key -> Target.of(key).keeping(kept).sorted().toString());
        }
        if (drop != null) {
            Predicate<String> kept = anyOf(drop).negate();
            return Optional.of(key -> Target.of(key).keeping(kept).toString());
        }
        return Optional.empty();
    }

    private static Predicate<String> anyOf(List<String> patterns) {
        Predicate<String> any = name -> false;
        for (String pattern : patterns) {
            String raw = Raw.encode(pattern.strip());
            String prefix = raw.endsWith("*") ? raw.substring(0, raw.length() - 1) : null;
            any = any.or(prefix == null ? raw::equals : name -> name.startsWith(prefix));
        }
        return any;
    }
}
