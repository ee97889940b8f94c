package io.cachelab.cache;

import io.cachelab.cache.entry.Lease;
import io.cachelab.cache.near.Changes;
import io.cachelab.cache.near.Deadlines;
import io.cachelab.cache.near.NearTier;
import io.cachelab.cache.near.SplitKey;
import io.cachelab.cache.peers.Peers;
import io.vertx.core.Future;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The one way a value is read, under every policy: near tier, Redis, lease, flight, load, store. */
final class ReadPath {
    /** A waiter that sees this many loads end with nothing it can use loads for itself, so writes cannot starve it. */
    private static final int MAX_ROUNDS = 5;

    /** How far a miss has got: when it began, how many loads it has waited for, and the lease of the last. */
    private record Wait(long since, int rounds, String token) {
        Wait after(Lease.Claim claim) {
            boolean sameLoad =
                    claim.status() == Lease.Status.TAKEN && claim.token().equals(token);
            return sameLoad ? this : new Wait(since, rounds + 1, claim.token());
        }
    }

    /** The steps that the path is made of. */
    record Steps(
            NearTier<Value<?>> near,
            Lookups lookups,
            Flights flights,
            SessionLoads sessions,
            Wakeups wakeups,
            Refreshes refreshes,
            Loads loads) {}

    private final Steps steps;
    private final Peers peers;
    private final Changes changes;
    private final Surroundings surroundings;
    private final Deadlines deadlines;
    private final Duration longestWait;
    private final CacheStats stats;

    ReadPath(
            Steps steps,
            Peers peers,
            Changes changes,
            Surroundings surroundings,
            Duration longestWait,
            CacheStats stats) {
        this.steps = steps;
        this.peers = peers;
        this.changes = changes;
        this.surroundings = surroundings;
        this.deadlines = new Deadlines(surroundings.clock());
        this.longestWait = longestWait;
        this.stats = stats;
    }

    /** The only step that runs on the caller's thread. A copy that is due for a refresh is left to Redis's path. */
    @SuppressWarnings("unchecked") // The same codec means the same V.
    <V> @Nullable Value<V> fromMemory(SplitKey key, Codec<V> codec, Policy policy, @Nullable Trust trust) {
        long nanos = surroundings.nanos().getAsLong();
        if (!peers.isInTouchAt(nanos) || (trust != null && !trust.hasCaughtUp())) {
            return null;
        }
        Value<?> copy = steps.near().get(key, policy.tags());
        if (copy == null || !copy.codec().equals(codec) || deadlines.hasPassed(copy.refreshAt(policy), nanos)) {
            return null;
        }
        stats.add(Count.NEAR_HITS);
        return (Value<V>) copy;
    }

    <V> Future<Answer<V>> fromRedis(Read<V> read) {
        return lookUp(read, null).transform(value -> {
            stats.add(read.outcome);
            return value.succeeded()
                    ? Future.succeededFuture(new Answer<>(value.result().item(), read.source()))
                    : Future.failedFuture(value.cause());
        });
    }

    private <V> Future<Value<V>> lookUp(Read<V> read, @Nullable Wait wait) {
        boolean safe = read.policy.flight() == Flight.CLUSTER;
        if ((read.trust != null && !read.trust.holds()) || (safe && !peers.isSettled())) {
            return withoutRedis(read);
        }
        return steps.lookups()
                .find(read.target)
                .compose(found -> serve(read, found, wait), cause -> withoutRedis(read));
    }

    private <V> Future<Value<V>> serve(Read<V> read, Lookups.Found<V> found, @Nullable Wait wait) {
        Lookups.Hit<V> hit = found.hit();
        if (hit == null) {
            return miss(read, found, wait);
        }
        Value<V> value = hit.value();
        long now = surroundings.clock().millis();
        long expiredFor = now - value.freshUntil();
        if (expiredFor >= read.policy.stale().toMillis()) {
            Future<Value<V>> loaded = miss(read, found, wait);
            return expiredFor >= read.policy.staleIfError().toMillis()
                    ? loaded
                    : loaded.otherwise(cause -> asStale(read, value));
        }
        if (now >= value.refreshAt(read.policy)) {
            steps.refreshes().start(read.key(), () -> refresh(read.asRefresh(), found));
        } else if (read.policy.near()) {
            steps.near().put(read.key(), value, hit.encodedBytes(), hit.tagKeys(), hit.readAt());
        }
        return Future.succeededFuture(expiredFor < 0 ? value : asStale(read, value));
    }

    private static <V> Value<V> asStale(Read<V> read, Value<V> value) {
        read.outcome = Count.STALE_HITS;
        return value;
    }

    private <V> Future<Value<V>> miss(Read<V> read, Lookups.Found<V> found, @Nullable Wait earlier) {
        if (read.policy.flight() != Flight.CLUSTER) {
            return steps.flights().unleased(read, () -> load(read));
        }
        if (steps.sessions().keepsApart(read)) {
            return steps.sessions().apart(read, found, () -> load(read));
        }
        long now = surroundings.nanos().getAsLong();
        Wait wait = earlier == null ? new Wait(now, 0, "") : earlier;
        if (wait.rounds() >= MAX_ROUNDS || now - wait.since() > longestWait.toNanos()) {
            return steps.flights().withoutRedis(read, () -> load(read));
        }
        long claimedAt = changes.now();
        return steps.flights()
                .claim(read, found.stamp())
                .compose(
                        claim -> follow(read, found, claim, claimedAt, wait.after(claim)), cause -> withoutRedis(read));
    }

    private <V> Future<Value<V>> follow(
            Read<V> read, Lookups.Found<V> found, Lease.Claim claim, long claimedAt, Wait wait) {
        Future<Loaded<V>> flight = steps.flights().leased(read, found, claim, () -> load(read));
        if (flight != null) {
            return flight.compose(
                    loaded -> loaded.isFor(read) ? Future.succeededFuture(loaded.value()) : lookUp(read, wait));
        }
        if (claim.status() == Lease.Status.STORED) {
            return lookUp(read, wait);
        }
        read.outcome = Count.LEASE_WAITS;
        return steps.wakeups().after(claimedAt, read.key()).compose(ignored -> lookUp(read, wait));
    }

    /** Like a miss, but nobody waits: if another replica is refreshing, this one only holds back for a moment. */
    private <V> Future<?> refresh(Read<V> read, Lookups.Found<V> found) {
        if (read.policy.flight() != Flight.CLUSTER) {
            return steps.flights().unleased(read, () -> load(read));
        }
        long claimedAt = changes.now();
        return steps.flights().claim(read, found.stamp()).compose(claim -> {
            Future<Loaded<V>> flight = steps.flights().leased(read, found, claim, () -> load(read));
            return flight != null ? flight.mapEmpty() : steps.wakeups().after(claimedAt, read.key());
        });
    }

    private <V> Future<Value<V>> withoutRedis(Read<V> read) {
        stats.add(Count.REDIS_ERRORS);
        return steps.flights().withoutRedis(read, () -> load(read));
    }

    private <V> Future<Value<V>> load(Read<V> read) {
        Read<V> original = read.original;
        if (original == null) {
            return steps.loads().load(read);
        }
        return lookUp(original, null)
                .andThen(ignored -> read.outcome = original.outcome)
                .map(value ->
                        new Value<>(value.item(), value.codec(), value.refreshAt(original.policy), value.ttlMillis()));
    }
}
