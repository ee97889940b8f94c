package io.cachelab.simulator.trace;

import io.cachelab.simulator.input.UnusableInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The start of a file, from which its format is told. */
final class Sample {
    static final int BYTES = 4 * Request.MAX_KEY_BYTES;
    private static final int LINES = 200;
    private static final byte ESCAPE = 0x1b;

    record Line(long number, String raw) {}

    private final byte[] head;
    private final List<Line> lines = new ArrayList<>();

    Sample(byte[] head) throws IOException {
        this.head = head;
        if (isBinary()) {
            throw new UnusableInput(
                    "it is a binary file; a trace is text, plain or gzipped (save a spreadsheet as CSV)");
        }
        Skips skips = new Skips();
        Lines reader = reader(skips);
        while (lines.size() < LINES && reader.next()) {
            lines.add(new Line(reader.number, Raw.of(reader.buffer, reader.from, reader.to)));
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
        Skips skips = new Skips();
        Lines reader = reader(skips);
        AccessLog log = new AccessLog(reader, skips);
        long gets = 0;
        while (reader.number < LINES && log.next(new Request())) {
            gets++;
        }
        return (gets + skips.otherMethods()) * 4 >= skips.unreadable();
    }

    private Lines reader(Skips skips) {
        return new Lines(new ByteArrayInputStream(head), skips);
    }

    /** One byte in ten of compressed or random data is a control code. A stray one in a key is allowed. */
    private boolean isBinary() {
        int length = Math.min(head.length, 8192);
        int controls = 0;
        for (int i = 0; i < length; i++) {
            if (head[i] >= 0 && head[i] < ' ' && !Character.isWhitespace(head[i]) && head[i] != ESCAPE) {
                controls++;
            }
        }
        return controls > 2 && controls * 20 > length;
    }
}
