package io.cachelab.cache;

import io.cachelab.cache.near.SplitKey;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A family of keys and tags. In Redis a key is {@code name:key}; tags and copies are under {@code name#}, which no
 * key can reach.
 */
public final class Namespace {
    /** The most keys and tags that one call may name. */
    public static final int MAX_BATCH = 10_000;

    private final String keyPrefix;
    private final String tagPrefix;
    private final String copyPrefix;
    private final NamespaceOptions options;
    private final Machinery machinery;
    private final @Nullable Trust trust;

    Namespace(String name, NamespaceOptions options, Machinery machinery) {
        Names.requireNamespace(name);
        this.keyPrefix = (name + ":").intern();
        this.tagPrefix = name + "#tag:";
        this.copyPrefix = name + "#copy:";
        this.options = options;
        this.machinery = machinery;
        this.trust = options.backlog() == null
                ? null
                : new Trust(options.backlog(), machinery.loop, machinery.peers, machinery.settings.loadTimeout());
        machinery.loop.execute(() -> {
            machinery.shards.track(keyPrefix);
            machinery.shards.track(name + "#");
            if (trust != null) {
                trust.start();
            }
        });
    }

    /** A typed view of the namespace. Keep it, or its codec: reads share work only if their codecs are equal. */
    public <V> Cache<V> cache(Codec<V> codec) {
        return new Cache<>(this, codec, machinery);
    }

    public String redisKey(String key) {
        return keyPrefix.concat(key);
    }

    public Uni<Delivery> invalidate(String key) {
        return invalidate(List.of(key), List.of());
    }

    public Uni<Delivery> invalidateTag(String tag) {
        return invalidate(List.of(), List.of(tag));
    }

    /**
     * Call this after the write has committed. Loads that are under way are then neither stored nor joined. It ends
     * within 1.2 s, goes on if its subscriber cancels, and fails only if Redis is down and the backlog is full.
     */
    public Uni<Delivery> invalidate(Collection<String> keys, Collection<String> tags) {
        requireBatch(keys.size() + tags.size());
        List<Invalidation> invalidations = new ArrayList<>();
        for (String key : keys) {
            Names.require("key", key);
            invalidations.add(
                    new Invalidation(redisKey(key), options.copies() ? Copies.allNames(copyPrefix, key) : List.of()));
        }
        for (String tag : tags) {
            invalidations.add(new Invalidation(tagPrefix + Names.require("tag", tag), List.of()));
        }
        LongSupplier nanos = machinery.surroundings.nanos();
        return machinery.loop.call(caller -> {
            long started = nanos.getAsLong();
            return machinery
                    .invalidations
                    .invalidate(invalidations)
                    .andThen(ignored -> machinery.meters.invalidationTime.record(
                            nanos.getAsLong() - started, TimeUnit.NANOSECONDS));
        });
    }

    /**
     * The tag's present token, to build versioned keys from. After an invalidation or an eviction it is one that was
     * never used before. It is kept for at least {@code life}. Fails while Redis cannot be used.
     */
    public Uni<String> version(String tag, Duration life) {
        String tagKey = tagPrefix + Names.require("tag", tag);
        return machinery.loop.call(
                caller -> machinery.tags.ensure(List.of(tagKey), life).map(tokens -> tokens.get(tagKey)));
    }

    static void requireBatch(int size) {
        if (size > MAX_BATCH) {
            throw new IllegalArgumentException(
                    "One call may name at most " + MAX_BATCH + " keys and tags, not " + size);
        }
    }

    List<String> tagKeys(Policy policy) {
        String[] keys = new String[policy.tags().size()];
        Arrays.setAll(keys, i -> tagPrefix.concat(policy.tags().get(i)));
        return List.of(keys);
    }

    /** The Redis key that a read under this policy looks at first: the key itself, or one of its copies. */
    SplitKey firstStop(String key, Policy policy) {
        return policy.copies() == 1
                ? new SplitKey(keyPrefix, key)
                : SplitKey.of(Copies.oneName(
                        copyPrefix,
                        key,
                        policy.copies(),
                        machinery.surroundings.random().getAsDouble()));
    }

    void requireAllowed(Policy policy) {
        if (policy.copies() > 1 && !options.copies()) {
            throw new IllegalArgumentException("copies needs a namespace that was opened withCopies()");
        }
    }

    NamespaceOptions options() {
        return options;
    }

    @Nullable
    Trust trust() {
        return trust;
    }
}
