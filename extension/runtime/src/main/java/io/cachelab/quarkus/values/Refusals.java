package io.cachelab.quarkus.values;

import io.quarkus.arc.ClientProxy;
import io.quarkus.arc.Subclass;
import io.smallrye.mutiny.Uni;
import java.lang.reflect.Proxy;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** What is not data, told by its class alone, so that nothing behind it is walked. */
final class Refusals {
    private static final List<Map.Entry<Class<?>, String>> KINDS = List.of(
            Map.entry(Proxy.class, "a proxy"),
            Map.entry(ClientProxy.class, "a CDI proxy"),
            Map.entry(Subclass.class, "a CDI bean"),
            Map.entry(BaseStream.class, "a stream"),
            Map.entry(Iterator.class, "an iterator"),
            Map.entry(Enumeration.class, "an iterator"),
            Map.entry(Thread.class, "a thread"),
            Map.entry(Executor.class, "an executor"),
            Map.entry(ClassLoader.class, "a class loader"),
            Map.entry(Future.class, "a result still to come"),
            Map.entry(CompletionStage.class, "a result still to come"),
            Map.entry(Uni.class, "a result still to come"),
            Map.entry(Flow.Publisher.class, "a stream"));

    private Refusals() {}

    /** The rest of a sentence about such an object, or null if it may be data. */
    static @Nullable String of(Class<?> type) {
        if (type.isHidden()) {
            return "is a lambda";
        }
        if (Enum.class.isAssignableFrom(type)) {
            return null;
        }
        for (Map.Entry<Class<?>, String> kind : KINDS) {
            if (kind.getKey().isAssignableFrom(type)) {
                return "is " + kind.getValue();
            }
        }
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (level.getName().equals("jakarta.ws.rs.core.Response")) {
                return "is a JAX-RS Response";
            }
        }
        // Netty's buffers lead to its allocators, and may live off the heap.
        return AutoCloseable.class.isAssignableFrom(type) || type.getName().startsWith("io.netty.buffer.")
                ? "is an open resource (" + type.getName() + ")"
                : null;
    }
}
