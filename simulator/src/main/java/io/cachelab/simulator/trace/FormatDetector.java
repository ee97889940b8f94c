package io.cachelab.simulator.trace;

import io.cachelab.simulator.input.Excerpt;
import io.cachelab.simulator.input.UnusableInput;
import io.cachelab.simulator.trace.TableHeader.Role;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tells a file's format from its first lines. When they allow two readings, the user is asked to choose. */
record FormatDetector(FileHead head, InputStream in, TraceSettings settings, Trace.Needs needs, SkippedLines skips) {
    /** These make a table of any file. Keys often hold the others, which count only under a header or on request. */
    private static final String SEPARATORS = "\t;,";

    private static final String RARE_SEPARATORS = "| ";
    private static final char NO_SEPARATOR = 0x1f;

    FormatReader choose() throws IOException {
        if (settings.format() == TraceSettings.Kind.keys) {
            return new KeyListReader(new LineScanner(in, skips), 0);
        }
        if (settings.format() == TraceSettings.Kind.log || (!settings.namesColumns() && head.isAccessLog())) {
            return new AccessLogReader(new LineScanner(in, skips), skips);
        }
        if (head.lines().stream().allMatch(line -> line.raw().startsWith("{\""))) {
            throw new UnusableInput(
                    "it holds JSON; extract the keys first, as in: jq -r .url FILE | tools/lab simulate -");
        }
        return tableWithHeader().or(this::tableWithoutKnownHeader).orElseGet(this::singleColumn);
    }

    private Optional<FormatReader> tableWithHeader() {
        for (CandidateTable grid : grids(SEPARATORS + (settings.namesColumns() ? RARE_SEPARATORS : "|"))) {
            Optional<CandidateTable.Row> header = grid.namedHeader(settings);
            if (header.isPresent()) {
                return Optional.of(table(grid, header.get()));
            }
        }
        return Optional.empty();
    }

    private Optional<FormatReader> tableWithoutKnownHeader() {
        return grids(SEPARATORS + (settings.namesColumns() ? RARE_SEPARATORS : "")).stream()
                .filter(CandidateTable::hasColumns)
                .findFirst()
                .map(grid -> grid.unnamedHeader()
                        .map(header -> table(grid, header))
                        .orElseGet(() -> table(grid, new TableHeader(Collections.nCopies(grid.usualWidth(), "")), 0)));
    }

    private FormatReader singleColumn() {
        List<FileHead.Line> lines = head.lines();
        int heading = headingRows(lines);
        long headingLines = heading == 0 ? 0 : lines.get(heading - 1).number();
        TableHeader header = TableHeader.of(
                List.of(heading == 0 ? "" : lines.get(heading - 1).raw().replace("\"", "")));
        for (Role role : Role.values()) {
            settings.column(role).ifPresent(choice -> header.chosen(role, choice));
        }
        List<String> keys = lines.stream().skip(heading).map(FileHead.Line::raw).toList();
        if (keys.stream().allMatch(FormatDetector::isQuoted)
                || (heading > 0 && keys.stream().anyMatch(FormatDetector::isQuoted))) {
            ColumnChoice only = new ColumnChoice(header, 0, ColumnChoice.ABSENT, ColumnChoice.ABSENT);
            return new TableReader(in, NO_SEPARATOR, headingLines, only, needs, skips);
        }
        if (keys.size() > 2
                && keys.stream().distinct().filter(key -> key.contains(" ")).count() * 4 > keys.size() * 3L) {
            throw new UnusableInput("lines such as " + Excerpt.quoted(RawText.decode(keys.get(0)))
                    + " are neither plain keys nor an access log; choose a field with --key-column N,"
                    + " or pass --format keys if each whole line is a key");
        }
        return new KeyListReader(new LineScanner(in, skips), headingLines);
    }

    /** How many rows at the top of a single column are a title or the column's name. */
    private int headingRows(List<FileHead.Line> lines) {
        for (int i = 0; i < Math.min(lines.size(), 5); i++) {
            String raw = lines.get(i).raw();
            TableHeader header = TableHeader.of(List.of(raw.replace("\"", "")));
            if (header.names(Role.KEY, settings)
                    && lines.stream().filter(line -> line.raw().equals(raw)).count() == 1) {
                return i + 1;
            }
            if (!raw.contains(" ")) {
                // Rows of words are a title only above keys that have no spaces at all.
                boolean spaces =
                        lines.stream().skip(i).anyMatch(line -> line.raw().contains(" "));
                return spaces || lines.size() - i < 3 ? 0 : i;
            }
        }
        return 0;
    }

    private FormatReader table(CandidateTable grid, CandidateTable.Row header) {
        return table(grid.below(header), header.asHeader(), header.number());
    }

    private FormatReader table(CandidateTable data, TableHeader header, long headingLines) {
        return new TableReader(
                in, data.separator(), headingLines, ColumnChoice.find(header, data, settings, needs), needs, skips);
    }

    private List<CandidateTable> grids(String separators) {
        return separators
                .chars()
                .filter(separator ->
                        head.lines().stream().anyMatch(line -> line.raw().indexOf(separator) >= 0))
                .mapToObj(separator -> CandidateTable.of(head, (char) separator))
                .toList();
    }

    private static boolean isQuoted(String raw) {
        return raw.length() > 1 && raw.startsWith("\"") && raw.endsWith("\"");
    }
}
