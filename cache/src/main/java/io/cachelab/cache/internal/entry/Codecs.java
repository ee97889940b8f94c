package io.cachelab.cache.internal.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.cachelab.cache.Codec;
import java.io.IOException;
import java.lang.reflect.Type;

/** The codecs that {@link Codec} hands out. */
public final class Codecs {
    public static final Codec<String> TEXT = new Plain<>(Codecs::utf8, bytes -> new String(bytes, UTF_8));
    public static final Codec<byte[]> BYTES = new Plain<>(bytes -> bytes, bytes -> bytes);

    private Codecs() {}

    public static ObjectMapper strictMapper() {
        return JsonMapper.builder()
                .addModules(new JavaTimeModule(), new Jdk8Module())
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .build();
    }

    public static <V> Codec<V> json(ObjectMapper mapper, Type type) {
        JavaType full = mapper.constructType(type);
        return new Plain<>(mapper.writerFor(full)::writeValueAsBytes, mapper.readerFor(full)::readValue);
    }

    private static byte[] utf8(String text) throws IOException {
        if (!Limits.isWellFormed(text)) {
            throw new IOException("the text holds half a surrogate pair, which UTF-8 cannot carry");
        }
        return text.getBytes(UTF_8);
    }

    private interface Conversion<A, B> {
        B apply(A from) throws IOException;
    }

    private record Plain<V>(Conversion<V, byte[]> encoder, Conversion<byte[], V> decoder) implements Codec<V> {
        @Override
        public byte[] encode(V value) throws IOException {
            return encoder.apply(value);
        }

        @Override
        public V decode(byte[] bytes) throws IOException {
            return decoder.apply(bytes);
        }
    }
}
