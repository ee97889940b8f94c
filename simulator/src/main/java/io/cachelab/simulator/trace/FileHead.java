package io.cachelab.simulator.trace;

import io.cachelab.simulator.input.UnusableInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The start of a file, from which its format is told. */
final class FileHead {
    static final int BYTES = 4 * TraceRequest.MAX_KEY_BYTES;
    private static final int LINES = 200;
    private static final byte ESCAPE = 0x1b;

    record Line(long number, String raw) {}

    private final byte[] start;
    private final List<Line> lines = new ArrayList<>();

    FileHead(byte[] start) throws IOException {
        this.start = start;
        if (isBinary()) {
            throw new UnusableInput(
                    "it is a binary file; a trace is text, plain or gzipped (save a spreadsheet as CSV)");
        }
        SkippedLines skips = new SkippedLines();
        LineScanner reader = reader(skips);
        while (lines.size() < LINES && reader.next()) {
            lines.add(new Line(reader.number, RawText.of(reader.buffer, reader.from, reader.to)));
        }
        if (lines.isEmpty()) {
            throw new UnusableInput(skips.unreadable() > 0 ? skips.describe() : "it is empty");
        }
    }

    /** The first lines that are not blank; at least one. */
    List<Line> lines() {
        return lines;
    }

    boolean isAccessLog() throws IOException {
        // Every log line has quotes, so most other files are spared the date parser's start-up.
        if (lines.stream().noneMatch(line -> line.raw().contains("] \""))) {
            return false;
        }
        SkippedLines skips = new SkippedLines();
        LineScanner reader = reader(skips);
        AccessLogReader log = new AccessLogReader(reader, skips);
        long gets = 0;
        while (reader.number < LINES && log.next(new TraceRequest())) {
            gets++;
        }
        return (gets + skips.otherMethods()) * 4 >= skips.unreadable();
    }

    private LineScanner reader(SkippedLines skips) {
        return new LineScanner(new ByteArrayInputStream(start), skips);
    }

    /** One byte in ten of compressed or random data is a control code. A stray one in a key is allowed. */
    private boolean isBinary() {
        int length = Math.min(start.length, 8192);
        int controls = 0;
        for (int i = 0; i < length; i++) {
            if (start[i] >= 0 && start[i] < ' ' && !Character.isWhitespace(start[i]) && start[i] != ESCAPE) {
                controls++;
            }
        }
        return controls > 2 && controls * 20 > length;
    }
}
