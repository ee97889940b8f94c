package io.cachelab.cache;

import io.cachelab.cache.entry.Generation;
import io.cachelab.cache.entry.Lease;
import io.cachelab.cache.flight.Convoy;
import io.cachelab.cache.flight.SingleFlight;
import io.cachelab.cache.loop.Loop;
import io.vertx.core.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which misses share a load, and stores what it returns. A read that calls no loader has joined: each method
 * marks the read so, and {@link Loads} corrects that for the one whose {@code load} runs.
 */
final class Flights {
    private record ClaimKey(Read.Target<?> target, String rejectedStamp) {}

    private record LeasedKey(Read.Target<?> target, String token, Generation generation) {}

    private final SingleFlight<Object, Loaded<?>> running = new SingleFlight<>();
    private final Convoy<ClaimKey, Lease.Claim> claims;
    private final Convoy<Read.Target<?>, Loaded<?>> uncached;
    private final Loop loop;
    private final Lease lease;
    private final Stores stores;
    private final SessionLoads sessions;
    private final CacheStats stats;

    Flights(Loop loop, Lease lease, Stores stores, SessionLoads sessions, CacheStats stats) {
        this.sessions = sessions;
        this.loop = loop;
        this.lease = lease;
        this.stores = stores;
        this.stats = stats;
        this.claims = new Convoy<>(loop);
        this.uncached = new Convoy<>(loop);
    }

    /** For the naive policies: loads and stores with no lease. */
    <V> Future<Value<V>> unleased(Read<V> read, Supplier<Future<Value<V>>> load) {
        return share(
                read,
                () -> stores.generation(read.target, read.policy).transform(generation -> {
                    if (generation.failed()) {
                        stats.add(Count.REDIS_ERRORS);
                        return load.get();
                    }
                    return load.get()
                            .compose(value ->
                                    stores.unconditionally(read.key(), value, read.policy, generation.result()));
                }));
    }

    /** Loads without storing. With no lease to go by, a safe read shares only a load that starts after it arrived. */
    <V> Future<Value<V>> withoutRedis(Read<V> read, Supplier<Future<Value<V>>> load) {
        if (read.policy.flight() != Flight.CLUSTER) {
            return share(read, load);
        }
        if (SessionLoads.keepsApartWithoutRedis(read)) {
            return load.get();
        }
        read.outcome = Count.JOINS;
        Future<Loaded<V>> shared = typed(uncached.run(
                read.target,
                () -> load.get().map(value -> new Loaded<>(value, SessionLoads.isPrivate(read) ? read : null))));
        return shared.compose(loaded -> loaded.isFor(read) ? Future.succeededFuture(loaded.value()) : load.get());
    }

    private <V> Future<Value<V>> share(Read<V> read, Supplier<Future<Value<V>>> work) {
        read.outcome = Count.JOINS;
        if (read.policy.flight() == Flight.NONE) {
            return work.get();
        }
        Future<Loaded<V>> shared =
                typed(running.run(read.target, () -> work.get().map(Loaded::forAll)));
        return shared.map(Loaded::value);
    }

    /** Asks for the lease. A burst shares a claim, but only one that is sent after it arrived. */
    Future<Lease.Claim> claim(Read<?> read, String rejectedStamp) {
        return claims.run(
                new ClaimKey(read.target, rejectedStamp),
                () -> stores.generation(read.target, read.policy)
                        .compose(generation -> lease.claim(read.key(), generation, rejectedStamp)));
    }

    /**
     * Starts the load if the lease was granted, or joins it if it runs on this replica. A load under another token or
     * generation is not joined: it began before an invalidation.
     *
     * @return null if the load is not ours to run or join
     */
    <V> @Nullable Future<Loaded<V>> leased(
            Read<V> read, Lookups.Found<V> found, Lease.Claim claim, Supplier<Future<Value<V>>> load) {
        LeasedKey key = new LeasedKey(read.target, claim.token(), claim.generation());
        if (claim.status() != Lease.Status.GRANTED && !running.isRunning(key)) {
            return null;
        }
        read.outcome = Count.JOINS;
        return typed(running.run(key, () -> hold(read, found, claim, load).map(loaded -> loaded)));
    }

    private <V> Future<Loaded<V>> hold(
            Read<V> read, Lookups.Found<V> found, Lease.Claim claim, Supplier<Future<Value<V>>> load) {
        Loop.Timer renewal = loop.every(lease.renewalPeriod(), () -> lease.renew(read.key(), claim.token()));
        return sessions.leased(read, found, load).transform(result -> {
            renewal.cancel();
            Loaded<V> loaded = result.result();
            if (result.succeeded() && loaded.onlyFor() == null) {
                return stores.underLease(read, loaded.value(), claim, found).map(loaded);
            }
            return lease.release(read.key(), claim.token())
                    .transform(ignored ->
                            result.succeeded() ? Future.succeededFuture(loaded) : Future.failedFuture(result.cause()));
        });
    }

    @SuppressWarnings("unchecked") // Work is shared by target, and a target's codec fixes V.
    private static <V> Future<Loaded<V>> typed(Future<Loaded<?>> shared) {
        return shared.map(loaded -> (Loaded<V>) loaded);
    }
}
