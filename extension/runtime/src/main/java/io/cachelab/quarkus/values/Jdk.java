package io.cachelab.quarkus.values;

import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of the JDK's own classes are copied by their fields. Any other may hide state that a copy would break. */
final class Jdk {
    private static final Pattern WRAPPER = Pattern.compile(
            "java\\.util\\.Collections\\$(Unmodifiable|Synchronized|Checked|Singleton|CopiesList|ReverseComparator2|AsLIFO).*");

    /** Wrappers keep their class and what they wrap, so a view of a list beside it in the result stays one. */
    private static final Set<Class<?>> BY_FIELDS = Stream.concat(
                    Stream.of(Collections.class.getNestMembers())
                            .filter(type -> WRAPPER.matcher(type.getName()).matches())
                            .filter(type -> !type.isAnonymousClass()),
                    Stream.of(
                            Object.class,
                            AtomicReference.class,
                            AtomicReferenceArray.class,
                            Properties.class,
                            Arrays.asList().getClass(),
                            ConcurrentHashMap.KeySetView.class,
                            Comparator.nullsFirst(null).getClass()))
            .collect(Collectors.toUnmodifiableSet());

    private Jdk() {}

    static Set<Class<?>> copiedByFields() {
        return BY_FIELDS;
    }

    static boolean isCopiedByFields(Class<?> type) {
        return BY_FIELDS.contains(type);
    }

    /** Such as Number. The two skeletons hold only a count of changes and cached views. */
    static boolean isStateless(@Nullable Class<?> type) {
        return type == null
                || type == AbstractList.class
                || type == AbstractMap.class
                || (Stream.of(type.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers()))
                        && isStateless(type.getSuperclass()));
    }
}
