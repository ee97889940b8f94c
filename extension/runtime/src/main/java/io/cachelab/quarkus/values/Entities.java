package io.cachelab.quarkus.values;

import java.util.Collection;
import java.util.Map;
import org.hibernate.Hibernate;
import org.hibernate.bytecode.enhance.spi.interceptor.LazyAttributeLoadingInterceptor;
import org.hibernate.collection.spi.PersistentCollection;
import org.hibernate.engine.spi.PersistentAttributeInterceptable;
import org.hibernate.proxy.HibernateProxy;

/** What Hibernate has loaded, asked without making it load. Works without Hibernate too. */
final class Entities {
    private static final boolean PRESENT = isHibernatePresent();
    private static final String NOT_LOADED = "is an association that was not loaded";

    private Entities() {}

    /** The entity behind a loaded proxy. Anything else is itself. */
    static Object unproxied(Object value) {
        return PRESENT ? WithHibernate.unproxied(value) : value;
    }

    static void requireLoaded(Object value) {
        if (PRESENT && !WithHibernate.isLoaded(value)) {
            throw new Unstorable(NOT_LOADED);
        }
    }

    /** In an enhanced entity, a lazy attribute that is not loaded looks like one that is null. */
    static void requireLoaded(Object entity, Slot slot) {
        if (PRESENT && !WithHibernate.isLoaded(entity, slot)) {
            Class<?> type = slot.field().getType();
            boolean plural = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
            throw new Unstorable(plural ? NOT_LOADED : "is a lazy attribute that was not loaded");
        }
    }

    static boolean isEnhanced(Class<?> type) {
        return PRESENT && WithHibernate.isEnhanced(type);
    }

    /** A persistent collection, or a view of one. */
    static boolean isCollection(Class<?> type) {
        return PRESENT && WithHibernate.isCollection(type);
    }

    private static boolean isHibernatePresent() {
        try {
            Class.forName("org.hibernate.Hibernate", false, Entities.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** Apart, so that it is linked only where Hibernate is. */
    private static final class WithHibernate {
        static Object unproxied(Object value) {
            return value instanceof HibernateProxy proxy
                            && !proxy.getHibernateLazyInitializer().isUninitialized()
                    ? proxy.getHibernateLazyInitializer().getImplementation()
                    : value;
        }

        static boolean isLoaded(Object value) {
            return Hibernate.isInitialized(value);
        }

        static boolean isLoaded(Object entity, Slot slot) {
            return !(((PersistentAttributeInterceptable) entity).$$_hibernate_getInterceptor()
                            instanceof LazyAttributeLoadingInterceptor lazy)
                    || lazy.isAttributeLoaded(slot.field().getName())
                    // A collection knows better than its owner whether it was fetched.
                    || slot.get(entity) instanceof PersistentCollection;
        }

        static boolean isEnhanced(Class<?> type) {
            return PersistentAttributeInterceptable.class.isAssignableFrom(type);
        }

        static boolean isCollection(Class<?> type) {
            return PersistentCollection.class.isAssignableFrom(type.getNestHost());
        }
    }
}
