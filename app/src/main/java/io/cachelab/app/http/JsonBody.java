package io.cachelab.app.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import java.io.IOException;
import java.util.stream.Collectors;

/** Reads a request's body as JSON whatever its Content-Type says, since `curl -d` calls everything a form. */
public final class JsonBody {
    // A price of 1.5 or "12" is a mistake to report, not a number to round or convert.
    private static final ObjectMapper STRICT = JsonMapper.builder()
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JsonBody() {}

    /** Refuses anything but one JSON object of this type, with a 400 that names the field at fault. */
    public static <T> T read(byte[] body, Class<T> type) {
        try {
            T value = STRICT.readValue(body, type);
            if (value == null) {
                throw Problem.badInput("body must be a JSON object");
            }
            return value;
        } catch (JsonMappingException e) {
            throw Problem.badInput(explain(e));
        } catch (IOException e) {
            throw Problem.badInput("body is not valid JSON: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }

    private static String explain(JsonMappingException failure) {
        if (failure.getPath().isEmpty() || failure.getCause() instanceof JsonParseException) {
            return "body must be one valid JSON object";
        }
        String field = failure.getPath().stream()
                .map(step -> requireNonNullElse(step.getFieldName(), String.valueOf(step.getIndex())))
                .collect(Collectors.joining("."));
        return field
                + (failure instanceof UnrecognizedPropertyException
                        ? " is not a field of this body"
                        : " has a value of the wrong type, or one out of range");
    }
}
