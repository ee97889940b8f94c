package io.cachelab.simulator.trace;

import java.io.IOException;
import java.util.Arrays;

/**
 * The common and combined log formats of nginx and Apache: {@code ... [time] "GET target HTTP/1.1" status bytes ...}.
 * Whatever stands before the time or after the size is ignored.
 */
final class AccessLogReader implements FormatReader {
    private static final byte[] GET = {'G', 'E', 'T', ' '};
    private static final byte[] PROTOCOL = {' ', 'H', 'T', 'T', 'P', '/'};
    private static final int STATUS_WIDTH = "\" 200 ".length();

    private enum Line {
        GET,
        OTHER_METHOD,
        FOREIGN
    }

    private final LineScanner lines;
    private final byte[] bytes;
    private final SkippedLines skips;
    private final TimeParser times = new TimeParser("");

    AccessLogReader(LineScanner lines, SkippedLines skips) {
        this.lines = lines;
        this.bytes = lines.buffer;
        this.skips = skips;
    }

    @Override
    public boolean next(TraceRequest request) throws IOException {
        while (lines.next()) {
            switch (parse(request)) {
                case GET -> {
                    return true;
                }
                case OTHER_METHOD -> skips.addOtherMethod();
                case FOREIGN -> skips.add(lines.number, 1, "is not a whole access log line");
            }
        }
        return false;
    }

    @Override
    public Trace.Shape shape() {
        return new Trace.Shape("the GET lines of an access log", true, true);
    }

    private Line parse(TraceRequest request) {
        int open = find('"', lines.from);
        int close = closingQuote(open + 1);
        if (close + STATUS_WIDTH >= lines.to || bytes[close + STATUS_WIDTH - 1] != ' ') {
            return Line.FOREIGN;
        }
        request.micros = timeBefore(open);
        request.size = sizeAt(close + STATUS_WIDTH);
        if (request.micros == TimeParser.UNREADABLE || request.size == TraceRequest.UNKNOWN_SIZE) {
            return Line.FOREIGN;
        }
        int target = open + 1 + GET.length;
        if (!holds(GET, open + 1) || target >= close) {
            return Line.OTHER_METHOD;
        }
        int lastSpace = findBack(' ', close);
        request.setKey(bytes, target, lastSpace > target && holds(PROTOCOL, lastSpace) ? lastSpace : close);
        return Line.GET;
    }

    private long timeBefore(int quote) {
        int end = findBack(']', quote);
        int start = findBack('[', end);
        return start < lines.from ? TimeParser.UNREADABLE : times.micros(RawText.of(bytes, start + 1, end));
    }

    private long sizeAt(int start) {
        return SizeParser.bytes(RawText.of(bytes, start, find(' ', start)));
    }

    /** Apache writes a quote inside the request as backslash, quote. */
    private int closingQuote(int start) {
        int at = start;
        while (at < lines.to && bytes[at] != '"') {
            at += bytes[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    private int find(char wanted, int start) {
        int at = start;
        while (at < lines.to && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    private int findBack(char wanted, int before) {
        int at = before - 1;
        while (at >= lines.from && bytes[at] != wanted) {
            at--;
        }
        return at;
    }

    private boolean holds(byte[] text, int at) {
        return Arrays.equals(bytes, at, at + text.length, text, 0, text.length);
    }
}
