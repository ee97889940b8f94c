package io.cachelab.cache.internal.invalidate;

import io.cachelab.cache.internal.loop.Loop;
import io.cachelab.cache.internal.redis.KeyListener;
import io.cachelab.cache.internal.redis.Link;
import io.cachelab.cache.internal.redis.RedisUnavailable;
import io.cachelab.cache.internal.redis.Shards;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** This replica's standing among the others, over the {@link ReplicaChannel} of every primary. */
public final class Replicas implements Shards.Listener {
    /** After an outage, how long other replicas get to reconnect and deliver the invalidations they still owe. */
    private static final Duration SETTLING = Duration.ofMillis(400);

    private final ReplicaChannel.Member self;
    private final Map<Link, ReplicaChannel> channels = new HashMap<>();
    private final List<Runnable> whenBackInTouch = new ArrayList<>();
    private boolean complete;
    private long settledAt;
    private volatile long inTouchUntil;
    private final AtomicLong era = new AtomicLong();

    public Replicas(String id, Loop loop, KeyListener keys) {
        this.self = new ReplicaChannel.Member(id, loop, keys, this::onOwnBeat);
        this.settledAt = loop.nanos();
        this.inTouchUntil = settledAt;
    }

    public List<String> channelNames(String epoch) {
        return ReplicaChannel.names(epoch, self.id());
    }

    /** Whether every writer would wait for this replica. Safe to call from any thread. */
    public boolean isInTouch() {
        return isInTouchAt(self.loop().nanos());
    }

    public boolean isInTouchAt(long nanos) {
        return nanos - inTouchUntil < 0;
    }

    /** Counts the times this replica has come into touch. Ask after {@link #isInTouch()}, from any thread. */
    public long era() {
        return era.get();
    }

    /** False for a moment after Redis has come back. */
    public boolean isSettled() {
        return self.loop().nanos() - settledAt >= 0;
    }

    public void whenBackInTouch(Runnable action) {
        whenBackInTouch.add(action);
    }

    @Override
    public void linksChanged(Collection<Link> primaries, boolean complete) {
        long now = self.loop().nanos();
        this.complete = complete;
        inTouchUntil = now;
        self.keys().everythingChanged().run();
        channels.forEach((link, channel) -> {
            if (!primaries.contains(link)) {
                channel.leave();
            }
        });
        channels.keySet().retainAll(primaries);
        for (Link link : primaries) {
            if (!channels.containsKey(link)) {
                channels.put(link, new ReplicaChannel(link, self));
                if (era() > 0) {
                    settledAt = now + SETTLING.toNanos();
                }
            }
        }
    }

    private void onOwnBeat() {
        long now = self.loop().nanos();
        long shortest = channels.values().stream()
                .mapToLong(channel -> channel.validUntil() - now)
                .min()
                .orElse(0);
        if (!complete || shortest <= 0) {
            return;
        }
        boolean wasInTouch = isInTouch();
        if (!wasInTouch) {
            // The new era first: another thread must never see "in touch" beside the old one.
            era.incrementAndGet();
        }
        inTouchUntil = now + shortest;
        if (!wasInTouch) {
            whenBackInTouch.forEach(Runnable::run);
        }
    }

    /** Completes when this replica has heard every invalidation that was announced before the call. */
    public Future<Void> catchUp() {
        return Future.all(List.copyOf(channels.values()).stream()
                        .map(ReplicaChannel::catchUp)
                        .toList())
                .mapEmpty();
    }

    /** Deletes the keys from Redis and tells every replica. Keys on a reachable shard go even if others cannot. */
    ReplicaChannel.Drop drop(Collection<String> keys, Shards shards) {
        Map<ReplicaChannel, List<String>> byChannel = new HashMap<>();
        List<Future<Void>> deleted = new ArrayList<>();
        for (String key : keys) {
            ReplicaChannel channel = channels.get(shards.linkFor(key));
            if (channel != null) {
                byChannel.computeIfAbsent(channel, ignored -> new ArrayList<>()).add(key);
            } else if (deleted.isEmpty()) {
                deleted.add(Future.failedFuture(new RedisUnavailable("Redis is not connected")));
            }
        }
        List<Future<Void>> confirmed = new ArrayList<>(deleted);
        byChannel.forEach((channel, itsKeys) -> {
            ReplicaChannel.Drop drop = channel.drop(itsKeys);
            deleted.add(drop.deleted());
            confirmed.add(drop.confirmed());
        });
        return new ReplicaChannel.Drop(
                Future.join(deleted).mapEmpty(), Future.all(confirmed).mapEmpty());
    }
}
