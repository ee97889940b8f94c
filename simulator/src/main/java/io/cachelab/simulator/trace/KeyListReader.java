package io.cachelab.simulator.trace;

import java.io.IOException;

/** One key a line. */
final class KeyListReader implements FormatReader {
    private final LineScanner lines;
    private final long headingLines;

    KeyListReader(LineScanner lines, long headingLines) {
        this.lines = lines;
        this.headingLines = headingLines;
    }

    @Override
    public boolean next(TraceRequest request) throws IOException {
        while (lines.next()) {
            if (lines.number > headingLines) {
                request.setKey(lines.buffer, lines.from, lines.to);
                return true;
            }
        }
        return false;
    }

    @Override
    public Trace.Shape shape() {
        String heading = headingLines == 0 ? "" : ", below the heading on line " + headingLines;
        return new Trace.Shape("one key a line" + heading, false, false);
    }
}
