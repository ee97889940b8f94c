package io.cachelab.loadgen.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text for people at a terminal. */
public final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Terminal() {}

    /** Spells out control characters, so that a user's text cannot move the cursor or recolour the screen. */
    public static String safe(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
    }

    /** About three significant digits, and every digit before the point. */
    public static String number(double value) {
        if (Math.abs(value) >= 100 || value == Math.rint(value)) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The first row is the header. The first column is aligned left and the others right. */
    public static String table(List<List<String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream().map(Terminal::safe).toList())
                .toList();
        int[] widths = new int[cells.get(0).size()];
        Arrays.setAll(
                widths,
                column -> cells.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0));
        StringBuilder out = new StringBuilder();
        for (List<String> row : cells) {
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                out.append(column == 0 ? row.get(0) + padding : "  " + padding + row.get(column));
            }
            out.append('\n');
        }
        return out.toString();
    }
}
