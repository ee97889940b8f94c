package io.cachelab.quarkus.backend;

import io.cachelab.cache.Answer;
import io.cachelab.cache.Cache;
import io.cachelab.cache.Loader;
import io.cachelab.cache.Namespace;
import io.cachelab.cache.Policy;
import io.cachelab.quarkus.encoding.Keys;
import io.cachelab.quarkus.encoding.Packed;
import io.cachelab.quarkus.encoding.Values;
import io.quarkus.cache.runtime.AbstractCache;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.operators.AbstractUni;
import io.smallrye.mutiny.subscription.UniSubscriber;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One named cache: a namespace of the engine, whose entries all carry one tag so that they can go at once. */
final class EngineCache extends AbstractCache {
    private static final String EVERYTHING = "all";

    private final String name;
    private final Namespace namespace;
    private final Values values;
    private final Cache<Packed> cache;
    private final Policy policy;

    EngineCache(String name, Namespace namespace, Values values, Policy policy) {
        this.name = name;
        this.namespace = namespace;
        this.values = values;
        this.cache = namespace.cache(values);
        this.policy = policy.withTags(List.of(EVERYTHING));
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public <K, V> Uni<V> get(K key, Function<K, V> loader) {
        return new BlockingGet<>(this, Keys.of(key), () -> loader.apply(key));
    }

    @Override
    public <K, V> Uni<V> getAsync(K key, Function<K, Uni<V>> loader) {
        return new AsyncGet<V>(this, Keys.of(key), () -> Uni.createFrom().deferred(() -> loader.apply(key)));
    }

    @Override
    public Uni<Void> invalidate(Object key) {
        return namespace.invalidate(Keys.of(key)).replaceWithVoid();
    }

    @Override
    public Uni<Void> invalidateAll() {
        return namespace.invalidateTag(EVERYTHING).replaceWithVoid();
    }

    /** Drops every entry: keys cannot be turned back into arguments, and dropping too much is never wrong. */
    @Override
    public Uni<Void> invalidateIf(Predicate<Object> predicate) {
        return invalidateAll();
    }

    @Nullable
    Answer<Packed> peek(String key) {
        return cache.peek(key, policy);
    }

    void read(String key, Loader<Packed> loader, UniSubscriber<Packed> subscriber) {
        AbstractUni.subscribe(cache.get(key, policy, loader), subscriber);
    }

    @Nullable
    Packed pack(@Nullable Object value) {
        return value == null ? null : values.pack(value);
    }

    // The interface is untyped: as with every backend, callers of one key must agree on its type.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <V> @Nullable V unpack(@Nullable Packed packed) {
        return packed == null ? null : (V) packed.open();
    }
}
