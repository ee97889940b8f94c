package io.cachelab.simulator.trace;

import io.cachelab.simulator.input.Excerpt;
import io.cachelab.simulator.input.UnusableInput;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of a table's columns, in any letter case and with any punctuation. A table without a header has blanks. */
record TableHeader(List<String> names) {
    private static final String UNITS = "s|sec|seconds|ms|millis|us|micros|ns|nanos|utc";
    private static final Pattern TIME_NAME = Pattern.compile("(?:timestamp|datetime|time|ts|epoch)(" + UNITS + ")?");

    /** What a column is for. */
    enum Role {
        KEY,
        TIME,
        SIZE;

        /** Patterns, the most telling first. */
        private Stream<String> usualNames() {
            return switch (this) {
                case KEY -> Stream.of("(cache)?keys?", "(request)?(ur[li]|path|target)s?", "(object|obj|item)(id)?");
                case TIME -> Stream.of(TIME_NAME.pattern(), "date|timelocal|timeiso8601|msec");
                case SIZE ->
                    Stream.of(
                            "(value|object|obj|response|body)?(size|bytes|sizebytes)",
                            "(body)?bytessent|(content)?length");
            };
        }

        String option() {
            return "--" + this + "-column";
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static TableHeader of(List<String> rawCells) {
        return new TableHeader(rawCells.stream().map(RawText::decode).toList());
    }

    static String unit(String timeColumn) {
        Matcher name = TIME_NAME.matcher(plain(timeColumn));
        return name.matches() && name.group(1) != null ? name.group(1) : "";
    }

    /** The columns whose names best suit the role. More than one is a tie. */
    List<Integer> candidates(Role role) {
        return role.usualNames()
                .map(usual -> columns()
                        .filter(i -> plain(names.get(i)).matches(usual))
                        .boxed()
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Whether a column has one of the role's usual names, or the one that the user gave. */
    boolean names(Role role, TraceSettings settings) {
        return !candidates(role).isEmpty()
                || settings.column(role).filter(name -> !named(name).isEmpty()).isPresent();
    }

    List<Integer> named(String name) {
        return columns()
                .filter(i -> names.get(i).equalsIgnoreCase(name.strip()))
                .boxed()
                .toList();
    }

    /** The column that the user chose, by name or by number from 1. */
    int chosen(Role role, String choice) {
        List<Integer> found = choice.matches("\\d{1,9}") ? List.of(Integer.parseInt(choice) - 1) : named(choice);
        if (found.size() != 1 || found.get(0) < 0 || found.get(0) >= names.size()) {
            throw new UnusableInput(
                    role.option() + " " + Excerpt.quoted(choice) + " must match exactly one of the columns "
                            + labels(columns().boxed().toList()));
        }
        return found.get(0);
    }

    IntStream columns() {
        return IntStream.range(0, names.size());
    }

    String label(int column) {
        return names.get(column).isEmpty() ? Integer.toString(column + 1) : Excerpt.quoted(names.get(column));
    }

    String labels(List<Integer> columns) {
        return columns.stream().limit(30).map(this::label).collect(Collectors.joining(", "));
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[ _@$()\\[\\]\"-]", "");
    }
}
