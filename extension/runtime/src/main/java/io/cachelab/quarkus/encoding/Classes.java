package io.cachelab.quarkus.encoding;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/** What the objects of a class are made of. */
public final class Classes {
    private static final Set<Class<?>> SCALARS = Set.of(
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
            UUID.class,
            URI.class,
            Locale.class,
            Currency.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            Class.class);

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>(type.getSuperclass() == null ? List.of() : get(type.getSuperclass()));
            Arrays.stream(type.getDeclaredFields())
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .sorted(Comparator.comparing(Field::getName))
                    .forEach(fields::add);
            fields.forEach(Field::trySetAccessible);
            return List.copyOf(fields);
        }
    };

    private Classes() {}

    /** Immutable, and told apart by {@code toString}. */
    static boolean isScalar(Class<?> type) {
        return SCALARS.contains(type)
                || ZoneId.class.isAssignableFrom(type)
                || (type.getPackageName().equals("java.time") && Modifier.isFinal(type.getModifiers()));
    }

    public static boolean isOfTheJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    /** The class itself, or the first that it inherits from the JDK. */
    public static Class<?> jdkBaseOf(Class<?> type) {
        Class<?> base = type;
        while (!isOfTheJdk(base)) {
            base = Objects.requireNonNullElse(base.getSuperclass(), Object.class);
        }
        return base;
    }

    /** Such as the total of a page that extends ArrayList. In a container built from scratch, fields are its workings. */
    static List<Field> fieldsAddedToAContainer(Class<?> type) {
        Class<?> base = jdkBaseOf(type);
        if (base == type || base == Object.class || Modifier.isAbstract(base.getModifiers())) {
            return List.of();
        }
        return fields(type).stream()
                .filter(field -> !field.isSynthetic() && !isOfTheJdk(field.getDeclaringClass()))
                .toList();
    }

    /** Inherited ones too, but none that is static or transient, in an order that every process agrees on. */
    static List<Field> fields(Class<?> type) {
        return FIELDS.get(type);
    }
}
