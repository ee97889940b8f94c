package io.cachelab.cache.internal.invalidate;

import io.cachelab.cache.Count;
import io.cachelab.cache.Delivery;
import io.cachelab.cache.internal.loop.Loop;
import io.cachelab.cache.internal.meters.CacheMeters;
import io.cachelab.cache.internal.redis.KeyListener;
import io.cachelab.cache.internal.redis.Shards;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;

/** Delivers invalidations: at once if Redis can be reached, and otherwise as soon as it can. */
public final class Invalidations {
    /** Longer than a heartbeat lasts: by then every replica that has lost Redis has stopped serving near copies. */
    private static final Duration PATIENCE = Duration.ofMillis(1200);

    private static final Duration RETRY = Duration.ofMillis(100);
    private static final int BACKLOG_BATCH = 500;

    private final Loop loop;
    private final Shards shards;
    private final Replicas replicas;
    private final KeyListener local;
    private final Backlog backlog;
    private final CacheMeters meters;
    private boolean working;
    private boolean closed;

    public Invalidations(
            Loop loop, Shards shards, Replicas replicas, KeyListener local, Backlog backlog, CacheMeters meters) {
        this.loop = loop;
        this.shards = shards;
        this.replicas = replicas;
        this.local = local;
        this.backlog = backlog;
        this.meters = meters;
    }

    public Future<Delivery> invalidate(List<Invalidation> invalidations) {
        if (!shards.wasStarted()) {
            return Future.succeededFuture(Delivery.CONFIRMED);
        }
        long started = loop.nanos();
        Promise<Delivery> result = Promise.promise();
        Loop.Timer deadline = loop.after(PATIENCE, () -> defer(invalidations, result));
        attempt(invalidations, result);
        return result.future().andThen(ignored -> {
            deadline.cancel();
            meters.invalidated(loop.nanos() - started);
        });
    }

    private void attempt(List<Invalidation> invalidations, Promise<Delivery> result) {
        if (!result.future().isComplete()) {
            send(invalidations)
                    .confirmed()
                    .onSuccess(ignored -> result.tryComplete(Delivery.CONFIRMED))
                    .onFailure(cause -> loop.after(RETRY, () -> attempt(invalidations, result)));
        }
    }

    /** A key goes before its copies: the other way round, a copy could be filled again from the old value. */
    private ReplicaChannel.Drop send(List<Invalidation> invalidations) {
        ReplicaChannel.Drop keys =
                replicas.drop(invalidations.stream().map(Invalidation::key).toList(), shards);
        Future<ReplicaChannel.Drop> copies = keys.deleted()
                .transform(ignored -> Future.succeededFuture(replicas.drop(
                        invalidations.stream()
                                .flatMap(each -> each.copies().stream())
                                .toList(),
                        shards)));
        return new ReplicaChannel.Drop(
                copies.compose(ReplicaChannel.Drop::deleted).compose(ignored -> keys.deleted()),
                copies.compose(ReplicaChannel.Drop::confirmed).compose(ignored -> keys.confirmed()));
    }

    private void defer(List<Invalidation> invalidations, Promise<Delivery> result) {
        meters.add(Count.REDIS_ERRORS);
        if (!backlog.add(invalidations)) {
            result.fail(new RejectedExecutionException(
                    "Redis cannot be reached, and " + Backlog.MAX_KEYS + " invalidations are already waiting for it"));
            return;
        }
        invalidations.stream().flatMap(Invalidation::allKeys).forEach(local.changed());
        result.complete(Delivery.DEFERRED);
        if (!working) {
            working = true;
            workOffBacklog();
        }
    }

    private void workOffBacklog() {
        if (closed || backlog.size() == 0) {
            working = false;
            return;
        }
        deliver(shards.isEmpty() ? List.of() : backlog.all());
    }

    private void deliver(List<Backlog.Owed> owed) {
        if (owed.isEmpty()) {
            loop.after(RETRY, this::workOffBacklog);
            return;
        }
        List<Backlog.Owed> batch = owed.subList(0, Math.min(BACKLOG_BATCH, owed.size()));
        send(batch.stream().map(Backlog.Owed::invalidation).toList())
                .deleted()
                .onSuccess(ignored -> batch.forEach(backlog::delivered))
                .onComplete(ignored -> loop.execute(() -> deliver(owed.subList(batch.size(), owed.size()))));
    }

    public void close() {
        closed = true;
    }
}
