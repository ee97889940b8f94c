package io.cachelab.quarkus.encoding;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.cachelab.cache.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cache's results as JSON, behind the id of their type. A result is stored only if it reads back as it was. Redis
 * never chooses a class: an id means a type that a method declares, or that this process has itself loaded.
 */
public final class Values implements Codec<Packed> {
    static final int ID_LENGTH = 16;

    private final String cacheName;
    private final ObjectMapper mapper;
    private final List<JavaType> declared;
    private final boolean share;
    private final Map<JavaType, Format> byType = new ConcurrentHashMap<>();
    private final Map<String, Format> byId = new ConcurrentHashMap<>();

    record Format(String id, ObjectReader reader, ObjectWriter writer, boolean shared) {
        byte[] write(Object value) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            bytes.writeBytes(id.getBytes(US_ASCII));
            writer.writeValue(bytes, value);
            return bytes.toByteArray();
        }

        Object read(byte[] bytes) throws IOException {
            return reader.readValue(bytes, ID_LENGTH, bytes.length - ID_LENGTH);
        }

        Packed pack(Object value, byte[] bytes) {
            return shared ? new Packed.Shared(value, bytes) : new Packed.Copied(value, bytes, this);
        }
    }

    public Values(String cacheName, ObjectMapper mapper, List<JavaType> declared, boolean share) {
        this.cacheName = cacheName;
        this.mapper = mapper;
        this.declared = List.copyOf(declared);
        this.share = share;
        declared.forEach(this::format);
    }

    /** The application's mapper with its modules, but without the habits that lose something. */
    public static ObjectMapper exactCopyOf(ObjectMapper mapper) {
        return mapper.copy()
                .registerModule(new SimpleModule("cachelab").addAbstractTypeMapping(Set.class, LinkedHashSet.class))
                .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
                .setDefaultPropertyInclusion(JsonInclude.Include.ALWAYS)
                .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.INDENT_OUTPUT)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE);
    }

    /** Tries the declared types, then the value's own. */
    public Packed pack(Object value) {
        List<JavaType> candidates = new ArrayList<>(declared);
        candidates.add(typeOf(value));
        String why = "it differs after a trip through JSON";
        for (JavaType type : candidates) {
            try {
                Format format = format(type);
                byte[] bytes = format.write(value);
                Object copy = format.read(bytes);
                if (isSame(value, copy)) {
                    return format.pack(copy, bytes);
                }
            } catch (InvalidDefinitionException e) {
                why = e.getOriginalMessage();
            } catch (IOException | RuntimeException e) {
                // Only the name: the message may quote the value, and this one is shown by the health check.
                why = "its trip through JSON ends in " + e.getClass().getSimpleName();
            }
        }
        return new Packed.Unstorable(
                value, "a " + value.getClass().getName() + " in the cache '" + cacheName + "': " + why);
    }

    @Override
    public byte[] encode(Packed packed) throws IOException {
        return packed.bytes();
    }

    @Override
    public Packed decode(byte[] bytes) throws IOException {
        Format format = byId.get(new String(bytes, 0, Math.min(ID_LENGTH, bytes.length), US_ASCII));
        if (format == null) {
            throw new IOException("the entry is of a type that this process has not met");
        }
        return format.pack(format.read(bytes), bytes);
    }

    private Format format(JavaType type) {
        return byType.computeIfAbsent(type, ignored -> {
            Shape shape = new Shape(type, mapper.getTypeFactory());
            var format = new Format(
                    shape.id(), mapper.readerFor(type), mapper.writerFor(type), share || shape.isImmutable());
            byId.put(format.id(), format);
            return format;
        });
    }

    private static boolean isSame(Object value, @Nullable Object copy) {
        try {
            return Fingerprint.ofResult(value).equals(Fingerprint.ofResult(copy));
        } catch (IllegalArgumentException opaque) {
            return Objects.deepEquals(value, copy);
        }
    }

    /** A container's type arguments are guessed from its first members. */
    private JavaType typeOf(@Nullable Object value) {
        TypeFactory types = mapper.getTypeFactory();
        if (value instanceof Collection<?> members) {
            return types.constructParametricType(
                    value instanceof Set ? Set.class : List.class, typeOfFirst(members.stream()));
        }
        if (value instanceof Map<?, ?> map) {
            return types.constructMapType(
                    Map.class, typeOfFirst(map.keySet().stream()), typeOfFirst(map.values().stream()));
        }
        if (value instanceof Optional<?> optional) {
            return types.constructParametricType(Optional.class, typeOfFirst(optional.stream()));
        }
        return types.constructType(value == null ? Object.class : value.getClass());
    }

    private JavaType typeOfFirst(Stream<?> members) {
        return typeOf(members.filter(Objects::nonNull).findFirst().orElse(null));
    }
}
