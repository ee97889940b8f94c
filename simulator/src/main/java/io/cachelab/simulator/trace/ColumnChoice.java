package io.cachelab.simulator.trace;

import io.cachelab.simulator.input.Excerpt;
import io.cachelab.simulator.input.UnusableInput;
import io.cachelab.simulator.trace.TableHeader.Role;
import java.util.List;
import java.util.Optional;

/** Which of a table's columns hold the key, the time and the size. It refuses to guess between two. */
record ColumnChoice(TableHeader header, int key, int time, int size) {
    static final int ABSENT = -1;
    private static final String TIME_FORMS = "is not an ISO 8601 or epoch time";
    private static final String SIZE_FORMS = "is not a whole number of bytes";

    static ColumnChoice find(TableHeader header, CandidateTable data, TraceSettings settings, Trace.Needs needs) {
        int time = optional(Role.TIME, header, data, settings, needs.times());
        int size = optional(Role.SIZE, header, data, settings, needs.sizes());
        int key = settings.column(Role.KEY)
                .map(choice -> header.chosen(Role.KEY, choice))
                .orElseGet(() -> key(header, time, size));
        return new ColumnChoice(header, key, time, size);
    }

    String describe() {
        return "key in column " + header.label(key)
                + (time == ABSENT ? "" : ", time in " + header.label(time))
                + (size == ABSENT ? "" : ", size in " + header.label(size));
    }

    private static int key(TableHeader header, int time, int size) {
        List<Integer> candidates = header.candidates(Role.KEY);
        if (candidates.isEmpty()) {
            candidates = header.columns()
                    .filter(i ->
                            i != time && i != size && !header.names().get(i).isEmpty())
                    .filter(i -> !header.candidates(Role.TIME).contains(i)
                            && !header.candidates(Role.SIZE).contains(i))
                    .boxed()
                    .toList();
        }
        if (candidates.size() != 1) {
            throw new UnusableInput(
                    "it is not clear which of the columns "
                            + header.labels(header.columns().boxed().toList())
                            + " is the key; choose with --key-column NAME|N, or pass --format keys if each whole line is a key");
        }
        return candidates.get(0);
    }

    /** A doubtful column is left out, unless the run depends on it. */
    private static int optional(
            Role role, TableHeader header, CandidateTable data, TraceSettings settings, boolean needed) {
        Optional<Integer> chosen = settings.column(role).map(choice -> header.chosen(role, choice));
        List<Integer> candidates = chosen.map(List::of).orElseGet(() -> header.candidates(role));
        if (candidates.isEmpty()) {
            return ABSENT;
        }
        Optional<String> doubt = candidates.size() > 1
                ? Optional.of("the " + role + " may be in any of the columns " + header.labels(candidates)
                        + "; choose with " + role.option())
                : unreadable(role, data.column(candidates.get(0)));
        if (doubt.isPresent() && (needed || chosen.isPresent())) {
            throw new UnusableInput(doubt.get());
        }
        return doubt.isPresent() ? ABSENT : candidates.get(0);
    }

    private static Optional<String> unreadable(Role role, List<FileHead.Line> cells) {
        TimeParser times = new TimeParser("");
        List<FileHead.Line> bad = cells.stream()
                .filter(cell -> role == Role.TIME
                        ? times.micros(cell.raw()) == TimeParser.UNREADABLE
                        : SizeParser.bytes(cell.raw()) == TraceRequest.UNKNOWN_SIZE)
                .toList();
        if (bad.isEmpty() || bad.size() * 2 < cells.size()) {
            return Optional.empty();
        }
        return Optional.of(
                "line " + bad.get(0).number() + " " + fault(role, bad.get(0).raw()));
    }

    static String fault(Role role, String rawCell) {
        return "has the " + role + " " + Excerpt.quoted(RawText.decode(rawCell)) + ", which "
                + (role == Role.TIME ? TIME_FORMS : SIZE_FORMS);
    }
}
