package io.cachelab.quarkus.backend;

import io.cachelab.cache.Answer;
import io.cachelab.cache.Cache;
import io.cachelab.cache.Namespace;
import io.cachelab.cache.Policy;
import io.cachelab.cache.SessionLoader;
import io.cachelab.cache.internal.read.NearFirst;
import io.cachelab.quarkus.values.Packed;
import io.cachelab.quarkus.values.Values;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A namespace of the engine, whose entries all carry one tag so that they can go at once. */
final class RedisEntries implements Entries {
    private static final String EVERYTHING = "all";

    private final Namespace namespace;
    private final Cache<Packed> cache;
    private final Policy policy;

    RedisEntries(Namespace namespace, Values values, Policy policy) {
        this.namespace = namespace;
        this.cache = namespace.cache(values);
        this.policy = policy.withTags(List.of(EVERYTHING));
    }

    @Override
    public @Nullable Answer<Packed> peek(String key) {
        return cache.peek(key, policy);
    }

    @Override
    public Uni<Packed> read(String key, SessionLoader<Packed> loader) {
        // The caller has just peeked.
        return ((NearFirst<Packed>) cache.get(key, policy, loader)).pastMemory();
    }

    @Override
    public Uni<Void> invalidate(Collection<String> keys) {
        return namespace.invalidate(keys, List.of()).replaceWithVoid();
    }

    @Override
    public Uni<Void> invalidateAll() {
        return namespace.invalidateTag(EVERYTHING).replaceWithVoid();
    }
}
