package io.cachelab.quarkus.values;

import com.esotericsoftware.kryo.KryoException;
import io.cachelab.quarkus.encoding.Classes;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The classes that one cache's entries may name. An entry holds only their ids, so it cannot have a class loaded. */
final class Catalog {
    private final Map<Long, Class<?>> byId = new ConcurrentHashMap<>();
    private final Map<Class<?>, Long> ids = new ConcurrentHashMap<>();
    private final Map<Class<?>, Form> forms = new ConcurrentHashMap<>();
    private final Map<Class<?>, List<Slot>> slots = new ConcurrentHashMap<>();

    /** Holds no class of the application, so it may be static. */
    private static final Map<Long, Class<?>> BUILT_IN =
            Forms.builtIn().stream().collect(Collectors.toUnmodifiableMap(type -> digest(shapeOf(type)), type -> type));

    Catalog(Collection<Class<?>> known) {
        Reachable.from(known).forEach(this::admit);
    }

    /** Lets entries name the class, and gives its id, which is the same wherever the class has the same shape. */
    long admit(Class<?> type) {
        Long id = ids.get(type);
        if (id == null) {
            id = digest(shapeOf(type));
            byId.put(id, type);
            ids.put(type, id);
        }
        return id;
    }

    Class<?> classOf(long id) {
        Long key = id;
        Class<?> type = BUILT_IN.get(key);
        if (type == null) {
            type = byId.get(key);
        }
        if (type == null) {
            throw new KryoException("a class is unknown here, or has another shape");
        }
        return type;
    }

    Form formOf(Class<?> type) {
        Form form = forms.get(type);
        if (form == null) {
            // Not computeIfAbsent: this runs the class's initialiser, which may itself use the cache.
            form = Forms.of(type);
            forms.put(type, form);
        }
        return form;
    }

    List<Slot> slotsOf(Class<?> type) {
        return slots.computeIfAbsent(type, Slot::allOf);
    }

    private static String shapeOf(Class<?> type) {
        StringBuilder shape = new StringBuilder(type.getName());
        if (type.isEnum()) {
            Stream.of(type.getEnumConstants())
                    .forEach(constant -> shape.append(' ').append(((Enum<?>) constant).name()));
        } else if (!Classes.isOfTheJdk(type) || Jdk.isCopiedByFields(type)) {
            for (Class<?> level = type; level.getSuperclass() != null; level = level.getSuperclass()) {
                shape.append(" extends ").append(level.getGenericSuperclass().getTypeName());
            }
            for (Field field : Slot.fieldsOf(type)) {
                shape.append(' ')
                        .append(field.getDeclaringClass().getName())
                        .append('.')
                        .append(field.getName());
                shape.append(':').append(field.getGenericType().getTypeName());
            }
        }
        return shape.toString();
    }

    static long digest(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return ByteBuffer.wrap(digest).getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
