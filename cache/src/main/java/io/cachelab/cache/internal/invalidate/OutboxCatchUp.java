package io.cachelab.cache.internal.invalidate;

import io.cachelab.cache.internal.loop.Loop;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Whether a namespace's entries may be believed. While this replica was out of touch with Redis, writers may have
 * committed invalidations to their outbox that never arrived; the entries are suspect until those are through.
 */
public final class OutboxCatchUp {
    private static final Duration RETRY = Duration.ofMillis(200);

    private final @Nullable Supplier<Uni<Void>> deliverAll;
    private final Loop loop;
    private final Replicas replicas;
    private final Duration timeout;
    private boolean delivering;
    private volatile long deliveredInEra = -1;

    /** With no {@code deliverAll} the namespace has no outbox, and nothing to wait for. */
    public OutboxCatchUp(@Nullable Supplier<Uni<Void>> deliverAll, Loop loop, Replicas replicas, Duration timeout) {
        this.deliverAll = deliverAll;
        this.loop = loop;
        this.replicas = replicas;
        this.timeout = timeout;
    }

    public void start() {
        replicas.whenBackInTouch(this::regain);
        regain();
    }

    /** Safe to call from any thread. */
    public boolean isThrough() {
        return deliverAll == null || (replicas.isInTouch() && hasCaughtUp());
    }

    /** Ask after finding the replica in touch. */
    public boolean hasCaughtUp() {
        return deliverAll == null || deliveredInEra == replicas.era();
    }

    private void regain() {
        if (deliverAll == null || delivering || !replicas.isInTouch() || isThrough()) {
            return;
        }
        delivering = true;
        long era = replicas.era();
        loop.await(loop.caller(), deliverAll, timeout).onComplete(result -> {
            delivering = false;
            if (result.succeeded()) {
                deliveredInEra = era;
                regain();
            } else {
                loop.after(RETRY, this::regain);
            }
        });
    }
}
