package io.cachelab.cache.internal.read;

import io.cachelab.cache.Codec;
import io.cachelab.cache.Flight;
import io.cachelab.cache.Policy;
import io.cachelab.cache.SessionLoader;
import io.cachelab.cache.internal.invalidate.OutboxCatchUp;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one caller asks for.
 *
 * @param load fetches the value from below this cache
 * @param session the caller's loader, if it runs in a database session
 */
public record Read<V>(
        Target<V> target,
        Policy policy,
        Supplier<Future<Outcome<V>>> load,
        @Nullable SessionLoader<V> session,
        OutboxCatchUp outbox) {
    /** Reads of equal targets may share work. All keys are Redis keys. */
    public record Target<V>(String key, List<String> tagKeys, Codec<V> codec) {}

    String key() {
        return target.key();
    }

    boolean usesLease() {
        return policy.flight() == Flight.CLUSTER;
    }
}
