package io.cachelab.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;

/** The codecs that {@link Codec} hands out. */
final class Codecs {
    static final Codec<String> TEXT = new Codec<>() {
        @Override
        public byte[] encode(String value) throws IOException {
            if (!Names.isWellFormed(value)) {
                throw new IOException("the text holds half a surrogate pair, which UTF-8 cannot carry");
            }
            return value.getBytes(UTF_8);
        }

        @Override
        public String decode(byte[] bytes) {
            return new String(bytes, UTF_8);
        }
    };

    static final Codec<byte[]> BYTES = new Codec<>() {
        @Override
        public byte[] encode(byte[] value) {
            return value;
        }

        @Override
        public byte[] decode(byte[] bytes) {
            return bytes;
        }
    };

    private Codecs() {}

    static ObjectMapper strictMapper() {
        return JsonMapper.builder()
                .addModules(new JavaTimeModule(), new Jdk8Module())
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .build();
    }

    static final class Json<V> implements Codec<V> {
        private final ObjectWriter writer;
        private final ObjectReader reader;

        Json(ObjectMapper mapper, JavaType type) {
            this.writer = mapper.writerFor(type);
            this.reader = mapper.readerFor(type);
        }

        @Override
        public byte[] encode(V value) throws IOException {
            return writer.writeValueAsBytes(value);
        }

        @Override
        public V decode(byte[] bytes) throws IOException {
            return reader.readValue(bytes);
        }
    }
}
