package io.cachelab.cache;

import io.vertx.core.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One caller's read on its way along the {@link ReadPath}. */
final class Read<V> {
    /** What is read. Reads of equal targets may share work. All keys are Redis keys. */
    record Target<V>(String key, List<String> tagKeys, Codec<V> codec) {}

    final Target<V> target;
    final Policy policy;
    final Loader<V> loader;
    final Context caller;
    final @Nullable Trust trust;

    /** For a read of one of a hot key's copies: the read of the key itself, which stands in for the loader. */
    @Nullable
    Read<V> original;

    /** A refresh, for which no caller waits. */
    boolean inBackground;

    /** How it ends, as far as is known yet. */
    Count outcome = Count.REDIS_HITS;

    Read(Target<V> target, Policy policy, Loader<V> loader, Context caller, @Nullable Trust trust) {
        this.target = target;
        this.policy = policy;
        this.loader = loader;
        this.caller = caller;
        this.trust = trust;
    }

    String key() {
        return target.key();
    }

    Read<V> asRefresh() {
        Read<V> refresh = new Read<>(target, policy, loader, caller, trust);
        refresh.inBackground = true;
        return refresh;
    }

    Source source() {
        return switch (outcome) {
            case REDIS_HITS -> Source.CACHE;
            case STALE_HITS -> Source.STALE;
            default -> Source.DATABASE;
        };
    }
}
