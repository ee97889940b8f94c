package io.cachelab.simulator.trace;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifiers;
import io.cachelab.simulator.input.UnusableInput;
import io.cachelab.simulator.trace.TableHeader.Role;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV and its relatives. */
final class TableReader implements FormatReader {
    private final Iterator<CsvRecord> records;
    private final ColumnChoice columns;
    private final TimeParser times;
    private final Trace.Needs needs;
    private final SkippedLines skips;
    private final String keyName;
    private final int width;
    private final int leastWidth;
    private long line;

    TableReader(
            InputStream in,
            char separator,
            long headingLines,
            ColumnChoice columns,
            Trace.Needs needs,
            SkippedLines skips) {
        CsvReader<CsvRecord> csv = csv(new InputStreamReader(in, StandardCharsets.ISO_8859_1), separator);
        csv.skipLines((int) headingLines);
        List<String> names = columns.header().names();
        this.records = csv.iterator();
        this.columns = columns;
        this.times = new TimeParser(columns.time() == ColumnChoice.ABSENT ? "" : names.get(columns.time()));
        this.needs = needs;
        this.skips = skips;
        this.keyName = RawText.encode(names.get(columns.key()));
        this.width = names.size();
        this.leastWidth = 1 + Math.max(columns.key(), Math.max(columns.time(), columns.size()));
        this.line = headingLines;
    }

    static CsvReader<CsvRecord> csv(Reader reader, char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowMissingFields(true)
                .allowExtraFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .build(CsvRecordHandler.of(handler -> handler.fieldModifier(FieldModifiers.STRIP)), reader);
    }

    @Override
    public boolean next(TraceRequest request) {
        try {
            while (records.hasNext()) {
                CsvRecord record = records.next();
                line = record.getStartingLineNumber();
                List<String> cells = record.getFields();
                if (isBlankFrom(0, cells) || repeatsHeader(cells)) {
                    continue;
                }
                String fault = read(cells, request);
                if (fault == null) {
                    return true;
                }
                skips.add(line, String.join("", cells).lines().count(), fault);
            }
            return false;
        } catch (CsvParseException e) {
            throw new UnusableInput(
                    "the row after line " + line + " is over 16 MiB or 16,384 columns; is a quote left open?");
        }
    }

    @Override
    public Trace.Shape shape() {
        return new Trace.Shape(
                "a table, " + columns.describe(),
                columns.time() != ColumnChoice.ABSENT,
                columns.size() != ColumnChoice.ABSENT);
    }

    /** Fills in the request, or says what is wrong with the row. */
    private @Nullable String read(List<String> cells, TraceRequest request) {
        if (cells.size() < leastWidth || !isBlankFrom(width, cells)) {
            return "has " + cells.size() + " of " + width + " columns";
        }
        String key = cells.get(columns.key());
        if (key.isEmpty() || key.length() > TraceRequest.MAX_KEY_BYTES) {
            return key.isEmpty() ? "has no key" : "has a key longer than 64 KiB";
        }
        if (key.indexOf('\n') >= 0 || swallowedLines(cells)) {
            return "leaves a quote open";
        }
        request.setKey(key);
        if (columns.time() != ColumnChoice.ABSENT) {
            request.micros = times.micros(cells.get(columns.time()));
            // Even if times are not needed: this is how a row of totals shows.
            if (request.micros == TimeParser.UNREADABLE) {
                return ColumnChoice.fault(Role.TIME, cells.get(columns.time()));
            }
        }
        if (columns.size() != ColumnChoice.ABSENT) {
            request.size = SizeParser.bytes(cells.get(columns.size()));
            if (request.size == TraceRequest.UNKNOWN_SIZE && needs.sizes()) {
                return ColumnChoice.fault(Role.SIZE, cells.get(columns.size()));
            }
        }
        return null;
    }

    /** A quote that is never closed makes the rest of the file one last cell. */
    private boolean swallowedLines(List<String> cells) {
        return cells.get(cells.size() - 1).indexOf('\n') >= 0 && !records.hasNext();
    }

    /** Files joined with cat have a header each. */
    private boolean repeatsHeader(List<String> cells) {
        return cells.size() == width
                && width > 1
                && cells.get(columns.key()).equals(keyName)
                && TableHeader.of(cells).equals(columns.header());
    }

    private static boolean isBlankFrom(int first, List<String> cells) {
        for (int i = first; i < cells.size(); i++) {
            if (!cells.get(i).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
