package io.cachelab.app.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.http.HttpServerRequest;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request's query string. Each accessor refuses a bad value with a 400 that names the parameter. */
public record QueryString(Map<String, List<String>> parameters) {
    private static final int MAX_PARAMETERS = 1024;
    private static final int MAX_TEXT_BYTES = 1024;
    private static final Pattern DECIMAL = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

    public static QueryString of(HttpServerRequest request) {
        // The server reads the request line as Latin-1; a client that did not percent-encode meant UTF-8.
        String uri = new String(request.uri().getBytes(ISO_8859_1), UTF_8);
        try {
            return new QueryString(new QueryStringDecoder(uri, UTF_8, true, MAX_PARAMETERS, true).parameters());
        } catch (IllegalArgumentException e) {
            throw Problem.badInput("The query string has a % that two hex digits do not follow");
        }
    }

    public List<String> texts(String name) {
        List<String> values = parameters.getOrDefault(name, List.of());
        for (String value : values) {
            if (value.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
                throw Problem.badInput(name + " must be at most " + MAX_TEXT_BYTES + " bytes");
            }
            // Different broken bytes all decode to this character, and would share a key.
            if (value.indexOf('\uFFFD') >= 0) {
                throw Problem.badInput(name + " must be UTF-8 text");
            }
        }
        return values;
    }

    public @Nullable String text(String name) {
        List<String> values = texts(name);
        if (values.size() > 1) {
            throw Problem.badInput(name + " must be given once");
        }
        return values.isEmpty() ? null : values.get(0);
    }

    public double number(String name, double fallback, double least, double most) {
        String text = text(name);
        if (text == null) {
            return fallback;
        }
        double number = DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
        if (!(number >= least && number <= most)) {
            throw Problem.badInput(
                    name + " must be a number from " + plain(least) + " to " + plain(most) + ", not '" + text + "'");
        }
        return number;
    }

    public int integer(String name, int fallback, int least, int most) {
        double number = number(name, fallback, least, most);
        if (number != Math.rint(number)) {
            throw Problem.badInput(name + " must be a whole number, not '" + text(name) + "'");
        }
        return (int) number;
    }

    /** One of {@code choices}, of which the first is the default. */
    public String choice(String name, List<String> choices) {
        String text = requireNonNullElse(text(name), choices.get(0));
        if (!choices.contains(text)) {
            throw Problem.badInput(name + " must be one of " + String.join(", ", choices) + ", not '" + text + "'");
        }
        return text;
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
