package io.cachelab.quarkus.values;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values that hold no other: Kryo's own serializers where they are exact, and ours where they are not. */
@SuppressWarnings("JavaUtilDate") // Results hold them.
final class Leaves {
    private static final Map<Class<?>, Leaf> FORMS = new HashMap<>();
    private static final Function<Object, Object> ITSELF = Function.identity();

    static final class Leaf extends Form {
        private final Serializer<Object> serializer;

        /** What two are compared by, since some have no equals, and one has an equals that asks the DNS. */
        private final Function<Object, Object> essence;

        @SuppressWarnings("unchecked") // A form is given only objects of its type.
        Leaf(Class<?> type, boolean mutable, Serializer<?> serializer, Function<Object, Object> essence) {
            super(type, mutable);
            this.serializer = (Serializer<Object>) serializer;
            this.essence = essence;
        }

        boolean same(Object one, Object other) {
            return Objects.deepEquals(essence.apply(one), essence.apply(other));
        }

        @Override
        void write(GraphWriter writer, Object value) {
            serializer.write(writer, writer.output(), value);
        }

        @Override
        Object read(GraphReader reader) {
            return serializer.read(reader, reader.input(), type());
        }
    }

    static {
        Kryo defaults = new Kryo();
        Stream.of(
                        String.class,
                        Boolean.class,
                        Character.class,
                        Byte.class,
                        Short.class,
                        Integer.class,
                        Long.class,
                        Float.class,
                        Double.class,
                        BigInteger.class,
                        BigDecimal.class,
                        Currency.class,
                        OptionalInt.class,
                        OptionalLong.class,
                        OptionalDouble.class,
                        Duration.class,
                        Instant.class,
                        LocalDate.class,
                        LocalTime.class,
                        LocalDateTime.class,
                        OffsetTime.class,
                        OffsetDateTime.class,
                        ZoneOffset.class,
                        ZoneId.class,
                        Year.class,
                        YearMonth.class,
                        MonthDay.class,
                        Period.class,
                        Charset.class)
                .forEach(type -> add(type, false, kryos(defaults, type), ITSELF));
        Stream.of(
                        byte[].class,
                        char[].class,
                        short[].class,
                        int[].class,
                        long[].class,
                        float[].class,
                        double[].class,
                        Date.class,
                        java.sql.Date.class,
                        Time.class,
                        GregorianCalendar.class,
                        TimeZone.class)
                .forEach(type -> add(type, true, kryos(defaults, type), ITSELF));
        add(StringBuilder.class, true, kryos(defaults, StringBuilder.class), Object::toString);
        add(StringBuffer.class, true, kryos(defaults, StringBuffer.class), Object::toString);
        add(AtomicBoolean.class, true, new DefaultSerializers.AtomicBooleanSerializer(), Object::toString);
        add(AtomicInteger.class, true, new DefaultSerializers.AtomicIntegerSerializer(), Object::toString);
        add(AtomicLong.class, true, new DefaultSerializers.AtomicLongSerializer(), Object::toString);
        add(Timestamp.class, true, new DefaultSerializers.TimestampSerializer(), ITSELF);
        add(UUID.class, false, new DefaultSerializers.UUIDSerializer(), ITSELF);
        add(URI.class, false, new DefaultSerializers.URISerializer(), Object::toString);
        add(URL.class, false, new DefaultSerializers.URLSerializer(), Object::toString);
        add(
                Pattern.class,
                false,
                new DefaultSerializers.PatternSerializer(),
                value -> ((Pattern) value).flags() + "/" + value);
        add(Locale.class, false, serializer(Leaves::writeLocale, Leaves::readLocale), ITSELF);
        add(BitSet.class, true, serializer(Leaves::writeBits, Leaves::readBits), ITSELF);
        // Kryo's makes room for whatever length the bytes claim.
        add(boolean[].class, true, serializer(Leaves::writeFlags, Leaves::readFlags), ITSELF);
        add(Class.class, false, serializer(GraphWriter::writeType, GraphReader::readType), ITSELF);
        // Kryo's leaves out the offset, and so confuses the two 02:30s of a night when the clocks go back.
        add(ZonedDateTime.class, false, serializer(Leaves::writeZoned, Leaves::readZoned), ITSELF);
        Stream.of(
                        Collections.emptyList(),
                        Collections.emptySet(),
                        Collections.emptyMap(),
                        Collections.reverseOrder(),
                        String.CASE_INSENSITIVE_ORDER)
                .forEach(
                        only -> add(only.getClass(), false, serializer((writer, value) -> {}, reader -> only), ITSELF));
        Stream.of(
                        DayOfWeek.class,
                        Month.class,
                        ChronoUnit.class,
                        TimeUnit.class,
                        RoundingMode.class,
                        Comparator.naturalOrder().getClass())
                .forEach(type -> FORMS.put(type, ofEnum(type)));
    }

    private Leaves() {}

    static Set<Class<?>> types() {
        return FORMS.keySet();
    }

    static @Nullable Leaf formOf(Class<?> type) {
        Leaf leaf = FORMS.get(type);
        return leaf == null && type.isEnum() ? ofEnum(type) : leaf;
    }

    /** Whether it hashes alike in every process, as an enum constant or a class does not. */
    static boolean hashesByValue(@Nullable Object key) {
        return key == null
                || key instanceof String
                || key instanceof UUID
                || key instanceof Character
                || key instanceof Boolean
                || key instanceof LocalDate
                || key instanceof Instant
                || (key instanceof Number
                        && FORMS.containsKey(key.getClass())
                        && !FORMS.get(key.getClass()).isMutable());
    }

    private static Leaf ofEnum(Class<?> type) {
        return new Leaf(type, false, new DefaultSerializers.EnumSerializer(type.asSubclass(Enum.class)), ITSELF);
    }

    private static void add(
            Class<?> type, boolean mutable, Serializer<?> serializer, Function<Object, Object> essence) {
        FORMS.put(type, new Leaf(type, mutable, serializer, essence));
    }

    private static Serializer<?> kryos(Kryo defaults, Class<?> type) {
        return defaults.register(type).getSerializer();
    }

    private static <T> Serializer<T> serializer(BiConsumer<GraphWriter, T> write, Function<GraphReader, T> read) {
        return new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output output, T value) {
                write.accept((GraphWriter) kryo, value);
            }

            @Override
            public T read(Kryo kryo, Input input, Class<? extends T> type) {
                return read.apply((GraphReader) kryo);
            }
        };
    }

    /** Only a tag has room for a script, and only the three parts for a locale that is not well formed. */
    private static void writeLocale(GraphWriter writer, Locale locale) {
        boolean byTag = Locale.forLanguageTag(locale.toLanguageTag()).equals(locale);
        writer.output().writeBoolean(byTag);
        (byTag
                        ? List.of(locale.toLanguageTag())
                        : List.of(locale.getLanguage(), locale.getCountry(), locale.getVariant()))
                .forEach(writer.output()::writeString);
    }

    private static Locale readLocale(GraphReader reader) {
        Input input = reader.input();
        return input.readBoolean()
                ? Locale.forLanguageTag(input.readString())
                : new Locale(input.readString(), input.readString(), input.readString());
    }

    private static void writeBits(GraphWriter writer, BitSet bits) {
        byte[] bytes = bits.toByteArray();
        writer.output().writeVarInt(bytes.length, true);
        writer.output().writeBytes(bytes);
    }

    private static BitSet readBits(GraphReader reader) {
        return BitSet.valueOf(reader.input().readBytes(reader.input().readVarInt(true)));
    }

    private static void writeFlags(GraphWriter writer, boolean[] flags) {
        writer.output().writeVarInt(flags.length, true);
        writer.output().writeBooleans(flags, 0, flags.length);
    }

    private static boolean[] readFlags(GraphReader reader) {
        return reader.input().readBooleans(reader.input().readVarInt(true));
    }

    private static void writeZoned(GraphWriter writer, ZonedDateTime time) {
        writer.output().writeVarLong(time.toEpochSecond(), false);
        writer.output().writeVarInt(time.getNano(), true);
        writer.output().writeString(time.getZone().getId());
    }

    private static ZonedDateTime readZoned(GraphReader reader) {
        Input input = reader.input();
        return Instant.ofEpochSecond(input.readVarLong(false), input.readVarInt(true))
                .atZone(ZoneId.of(input.readString()));
    }
}
