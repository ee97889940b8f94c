package io.cachelab.cache;

import io.cachelab.cache.entry.Lease;
import io.cachelab.cache.loop.Loop;
import io.cachelab.cache.peers.Peers;
import io.vertx.core.Future;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Decides whether others may have what a {@link SessionLoader} returned. The lease alone cannot stop this race: a
 * session reads version 1; a writer commits version 2 and invalidates; only then does the session's caller miss, take a
 * lease, and "load" the version 1 that its session still holds.
 *
 * <p>So the replica takes the lease, waits until it has heard every invalidation announced before that, and stores the
 * value only if none of them came after the session began. One that is announced later deletes the lease.
 */
final class SessionLoads {
    private final Loop loop;
    private final LongSupplier nanos;
    private final InvalidationLog log;
    private final Peers peers;
    private final Lease lease;
    private final Stores stores;

    SessionLoads(Loop loop, LongSupplier nanos, InvalidationLog log, Peers peers, Lease lease, Stores stores) {
        this.loop = loop;
        this.nanos = nanos;
        this.log = log;
        this.peers = peers;
        this.lease = lease;
        this.stores = stores;
    }

    /** Whether the read must not wait for a load, or would only make others wait for one that they cannot have. */
    boolean keepsApart(Read<?> read) {
        return read.loader instanceof SessionLoader<?> session
                && (!session.mayWait()
                        || session.sessionBegan().stream().anyMatch(began -> log.since(began, read.target)));
    }

    /** Without Redis, nothing tells whether a session's earlier reads still hold. */
    static boolean keepsApartWithoutRedis(Read<?> read) {
        return read.loader instanceof SessionLoader<?> session
                && (!session.mayWait() || session.sessionBegan().isPresent());
    }

    static boolean isPrivate(Read<?> read) {
        return read.loader instanceof SessionLoader<?> session && session.isPrivate();
    }

    /** Loads with no lease, and then stores the value if it may. */
    <V> Future<Value<V>> apart(Read<V> read, Lookups.Found<V> found, Supplier<Future<Value<V>>> load) {
        long began = began(read);
        return load.get()
                .compose(value -> withholds(read, found, value, began)
                        ? Future.succeededFuture(value)
                        : offer(read, found, value, began).map(value));
    }

    /** Loads under a lease that was just granted. */
    <V> Future<Loaded<V>> leased(Read<V> read, Lookups.Found<V> found, Supplier<Future<Value<V>>> load) {
        if (!(read.loader instanceof SessionLoader<V> session)) {
            return load.get().map(Loaded::forAll);
        }
        long began = began(read);
        Future<Boolean> current =
                session.sessionBegan().isPresent() ? isCurrent(read, began) : Future.succeededFuture(true);
        return load.get()
                .compose(value -> withholds(read, found, value, began)
                        ? Future.succeededFuture(new Loaded<>(value, read))
                        : current.map(shared -> shared ? Loaded.forAll(value) : new Loaded<>(value, read)));
    }

    private long began(Read<?> read) {
        return ((SessionLoader<?>) read.loader).sessionBegan().orElseGet(nanos);
    }

    private <V> boolean withholds(Read<V> read, Lookups.Found<V> found, Value<V> value, long began) {
        if (!(read.loader instanceof SessionLoader<V> session) || !session.isPrivate()) {
            return false;
        }
        session.storeLater(loop.call(caller -> offer(read, found, value, began)));
        return true;
    }

    /** Stores a value that was loaded with no lease, unless someone else is loading or has stored. Never fails. */
    private <V> Future<Void> offer(Read<V> read, Lookups.Found<V> found, Value<V> value, long began) {
        if (log.since(began, read.target)) {
            return Future.succeededFuture();
        }
        return stores.generation(read.target, read.policy)
                .compose(generation -> lease.claim(read.key(), generation, found.stamp()))
                .compose(claim -> claim.status() != Lease.Status.GRANTED
                        ? Future.succeededFuture()
                        : isCurrent(read, began)
                                .compose(current -> current
                                        ? stores.underLease(read, value, claim, found)
                                                .mapEmpty()
                                        : lease.release(read.key(), claim.token())))
                .transform(ignored -> Future.succeededFuture());
    }

    /** Call with the lease in hand. */
    private Future<Boolean> isCurrent(Read<?> read, long began) {
        return peers.catchUp().map(heard -> !log.since(began, read.target)).otherwise(false);
    }
}
