package io.cachelab.simulator.trace;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads ISO 8601, access log and numeric times as microseconds. A time without an offset is taken as UTC. */
final class TimeParser {
    static final long UNREADABLE = Long.MIN_VALUE;

    private static final Pattern NUMBER = Pattern.compile("\\d{1,19}([.,]\\d{1,18})?([eE][+-]?\\d\\d?)?");
    private static final DateTimeFormatter LOG = DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss Z", Locale.ENGLISH);
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("['T'][ ]")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ]['UTC'][XXX][X]")
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** The power of ten that turns the column's unit into microseconds. */
    private final int namedScale;

    private String lastText = "";
    private long lastMicros = UNREADABLE;

    /** Numbers too small to be epoch times are seconds, unless the column's name ends in another unit. */
    TimeParser(String columnName) {
        namedScale = switch (TableHeader.unit(columnName)) {
            case "ms", "millis" -> 3;
            case "us", "micros" -> 0;
            case "ns", "nanos" -> -3;
            default -> 6;
        };
    }

    long micros(String text) {
        // Neighbours in a busy log share their time, and parsing a date costs more than the rest of the line.
        if (!text.equals(lastText)) {
            lastText = text;
            lastMicros = SizeParser.isDigits(text) || NUMBER.matcher(text).matches() ? ofNumber(text) : ofDate(text);
        }
        return lastMicros;
    }

    private long ofNumber(String text) {
        BigDecimal number = new BigDecimal(text.replace(',', '.'));
        int digits = number.precision() - number.scale();
        if (digits > 19) {
            return UNREADABLE;
        }
        // An epoch time of our era has 10 digits in seconds, 13 in milliseconds, 16 in micros and 19 in nanos.
        int epochScale = digits > 17 ? -3 : digits > 14 ? 0 : digits > 11 ? 3 : 6;
        return number.scaleByPowerOfTen(Math.min(namedScale, epochScale)).longValue();
    }

    private static long ofDate(String text) {
        try {
            Instant time = (text.indexOf('/') > 0 ? LOG : ISO).parse(text, Instant::from);
            return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
        } catch (DateTimeParseException e) {
            return UNREADABLE;
        }
    }
}
