package io.cachelab.cache.internal.read;

import io.cachelab.cache.Codec;
import io.cachelab.cache.Policy;
import io.cachelab.cache.internal.entry.Limits;
import io.cachelab.cache.internal.invalidate.Invalidation;
import io.cachelab.cache.internal.invalidate.OutboxCatchUp;
import io.cachelab.cache.internal.near.SplitKey;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;

/** A namespace's names in Redis. */
public final class Keyspace {
    final OutboxCatchUp outbox;
    private final String keyPrefix;
    private final String ownPrefix;
    private final String tagPrefix;
    private final String copyPrefix;
    private final boolean withCopies;

    public Keyspace(String name, boolean withCopies, OutboxCatchUp outbox) {
        Limits.requireNamespace(name);
        this.keyPrefix = (name + ":").intern();
        this.ownPrefix = name + "#";
        this.tagPrefix = ownPrefix + "tag:";
        this.copyPrefix = ownPrefix + "copy:";
        this.withCopies = withCopies;
        this.outbox = outbox;
    }

    public List<String> prefixes() {
        return List.of(keyPrefix, ownPrefix);
    }

    public String redisKey(String key) {
        return keyPrefix.concat(key);
    }

    public Invalidation ofKey(String key) {
        Limits.requireName("key", key);
        return new Invalidation(redisKey(key), withCopies ? Copies.allNames(copyPrefix, key) : List.of());
    }

    public Invalidation ofTag(String tag) {
        return new Invalidation(tagPrefix + Limits.requireName("tag", tag), List.of());
    }

    public <V> Read.Target<V> target(String key, Policy policy, Codec<V> codec) {
        String[] tagKeys = new String[policy.tags().size()];
        Arrays.setAll(tagKeys, i -> tagPrefix.concat(policy.tags().get(i)));
        return new Read.Target<>(redisKey(key), List.of(tagKeys), codec);
    }

    /** The Redis key that a read under this policy looks at first: the key itself, or one of its copies. */
    SplitKey firstStop(String key, Policy policy, DoubleSupplier random) {
        return policy.copies() == 1
                ? new SplitKey(keyPrefix, key)
                : SplitKey.of(Copies.oneName(copyPrefix, key, policy.copies(), random.getAsDouble()));
    }

    public void requireAllowed(Policy policy) {
        if (policy.copies() > 1 && !withCopies) {
            throw new IllegalArgumentException("copies needs a namespace that was opened withCopies()");
        }
    }
}
