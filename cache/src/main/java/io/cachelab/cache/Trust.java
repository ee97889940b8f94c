package io.cachelab.cache;

import io.cachelab.cache.loop.Loop;
import io.cachelab.cache.peers.Peers;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Whether a namespace's entries may be believed. While this replica was out of touch with Redis, writers may have
 * committed invalidations to their outbox that never arrived; the entries are suspect until those are through.
 */
final class Trust {
    private static final Duration RETRY = Duration.ofMillis(200);

    private final Supplier<Uni<Void>> deliverAll;
    private final Loop loop;
    private final Peers peers;
    private final Duration timeout;
    private boolean delivering;
    private volatile long deliveredInEra = -1;

    Trust(Supplier<Uni<Void>> deliverAll, Loop loop, Peers peers, Duration timeout) {
        this.deliverAll = deliverAll;
        this.loop = loop;
        this.peers = peers;
        this.timeout = timeout;
    }

    void start() {
        peers.whenBackInTouch(this::regain);
        regain();
    }

    /** Safe to call from any thread. */
    boolean holds() {
        return peers.isInTouch() && hasCaughtUp();
    }

    /** Ask after finding the replica in touch. */
    boolean hasCaughtUp() {
        return deliveredInEra == peers.era();
    }

    private void regain() {
        if (delivering || !peers.isInTouch() || holds()) {
            return;
        }
        delivering = true;
        long era = peers.era();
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
