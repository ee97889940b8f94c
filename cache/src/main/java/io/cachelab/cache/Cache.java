package io.cachelab.cache;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniSubscriber;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Read-through access to values of one type. Nothing happens until a returned {@code Uni} is subscribed to, and each
 * subscription is a new read. A read fails only if its load does: trouble with Redis sends it to the loader.
 * Cancelling a read does not cancel its load, which others may share.
 */
public final class Cache<V> {
    private final Namespace namespace;
    private final Codec<V> codec;
    private final Machinery machinery;

    Cache(Namespace namespace, Codec<V> codec, Machinery machinery) {
        this.namespace = namespace;
        this.codec = codec;
        this.machinery = machinery;
    }

    /** Reads under {@link Policy#SAFE}. */
    public Uni<V> get(String key, Loader<V> loader) {
        return get(key, Policy.SAFE, loader);
    }

    /** The value, or a null item if the loader finds none. */
    public Uni<V> get(String key, Policy policy, Loader<V> loader) {
        return new Reading<>(key, policy, loader, Function.identity());
    }

    /** The value and where it came from. */
    public Uni<Answer<V>> read(String key, Policy policy, Loader<V> loader) {
        return new Reading<>(key, policy, loader, answer -> new Answer<>(answer, answer.source()));
    }

    /** What a read would get from this process's memory, or null if it would go to Redis. It never waits. */
    public @Nullable Answer<V> peek(String key, Policy policy) {
        namespace.requireAllowed(policy);
        if (!policy.near()) {
            return null;
        }
        Value<V> copy =
                machinery.readPath.fromMemory(namespace.firstStop(key, policy), codec, policy, namespace.trust());
        return copy == null ? null : new Answer<>(copy.item(), Source.NEAR);
    }

    /**
     * Reads up to {@link Namespace#MAX_BATCH} keys in one round trip to each shard. Each miss is loaded as in
     * {@code get}. The map is in the order of {@code keys}, without those that the loader did not find.
     */
    public Uni<Map<String, V>> getAll(Collection<String> keys, Policy policy, Function<String, Uni<V>> loader) {
        Namespace.requireBatch(keys.size());
        namespace.requireAllowed(policy);
        List<String> distinct =
                keys.stream().distinct().map(key -> Names.require("key", key)).toList();
        return machinery.loop.call(caller -> {
            List<Future<Answer<V>>> reads = distinct.stream()
                    .map(key -> readOnLoop(key, policy, () -> loader.apply(key), caller))
                    .toList();
            return Future.all(reads).map(ignored -> byKey(distinct, reads));
        });
    }

    private Map<String, V> byKey(List<String> keys, List<Future<Answer<V>>> reads) {
        Map<String, V> values = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            V value = reads.get(i).result().value();
            if (value != null) {
                values.put(keys.get(i), value);
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /**
     * Reads the keys so that they are cached, starting at most {@code perSecond} reads a second and having at most 64
     * under way. It answers with the number that did not fail.
     */
    public Uni<Integer> warm(Collection<String> keys, int perSecond, Policy policy, Function<String, Uni<V>> loader) {
        return Warming.run(List.copyOf(keys), perSecond, key -> get(key, policy, () -> loader.apply(key)), machinery);
    }

    /**
     * Stores a value whatever the key holds (write-through), and succeeds even if Redis cannot be used. Two writers can
     * store in the wrong order, and copies are not reached: where that matters, invalidate instead.
     */
    public Uni<Void> put(String key, @Nullable V value, Policy policy) {
        var target = new Read.Target<>(namespace.redisKey(Names.require("key", key)), namespace.tagKeys(policy), codec);
        return machinery.loop.call(caller -> machinery
                .stores
                .generation(target, policy)
                .onFailure(cause -> machinery.stats.add(Count.REDIS_ERRORS))
                .compose(generation -> machinery.stores.unconditionally(
                        target.key(), machinery.loads.fresh(value, codec, policy), policy, generation))
                .transform(ignored -> Future.succeededFuture()));
    }

    private Future<Answer<V>> readOnLoop(String key, Policy policy, Loader<V> loader, Context caller) {
        Answer<V> near = peek(key, policy);
        return near != null ? Future.succeededFuture(near) : fromRedis(key, policy, loader, caller);
    }

    private Future<Answer<V>> fromRedis(String key, Policy policy, Loader<V> loader, Context caller) {
        Names.require("key", key);
        if (loader instanceof SessionLoader && !policy.suitsASession()) {
            throw new IllegalArgumentException(
                    "A SessionLoader needs a policy with Flight.CLUSTER, one copy, and neither stale nor ahead");
        }
        var target = new Read.Target<>(namespace.redisKey(key), namespace.tagKeys(policy), codec);
        Read<V> read = new Read<>(target, policy, loader, caller, namespace.trust());
        return machinery.readPath.fromRedis(
                policy.copies() > 1
                        ? Copies.through(namespace.firstStop(key, policy).whole(), read)
                        : read);
    }

    private final class Reading<T> extends NearFirst<T> {
        private final String key;
        private final Policy policy;
        private final Loader<V> loader;
        private final Function<Answer<V>, Answer<T>> shape;

        Reading(String key, Policy policy, Loader<V> loader, Function<Answer<V>, Answer<T>> shape) {
            this.key = key;
            this.policy = policy;
            this.loader = loader;
            this.shape = shape;
            namespace.requireAllowed(policy);
        }

        @Override
        protected @Nullable Answer<T> atHand() {
            Answer<V> near = peek(key, policy);
            return near == null ? null : shape.apply(near);
        }

        @Override
        protected void fetch(UniSubscriber<? super T> subscriber) {
            machinery.loop.answer(
                    subscriber,
                    caller -> fromRedis(key, policy, loader, caller)
                            .map(answer -> shape.apply(answer).value()));
        }
    }
}
