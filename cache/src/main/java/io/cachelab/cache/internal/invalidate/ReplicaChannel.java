package io.cachelab.cache.internal.invalidate;

import io.cachelab.cache.internal.loop.Loop;
import io.cachelab.cache.internal.redis.KeyListener;
import io.cachelab.cache.internal.redis.Link;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonArray;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * The replicas' conversation on one Redis node. Every replica hears the same messages in the same order:
 *
 * <ul>
 *   <li>{@code beat}: a replica that hears its own knows that it has heard every invalidation sent before it, and
 *       may serve near copies until {@link #VALIDITY} after it <em>sent</em> the beat.
 *   <li>{@code drop}: an invalidation. A writer that hears its own knows who may still be serving the old value:
 *       those whose beats it heard in the last {@code VALIDITY}. It waits for their {@code done}, or until their beats
 *       must have lapsed.
 *   <li>{@code notice}: the same keys, announced before they are deleted. Other clients' commands can come between a
 *       delete and its {@code drop}, so without this a replica could take a lease on a deleted key, hear all that was
 *       sent until then, and still not know.
 *   <li>{@code echo}: a message to oneself. Once it is back, everything that was sent before it has been heard.
 * </ul>
 *
 * The list of live replicas is in each replica's memory, where no flush or eviction can lose it.
 */
final class ReplicaChannel {
    static final Duration BEAT = Duration.ofMillis(200);
    static final Duration VALIDITY = Duration.ofMillis(800);

    /** With a margin for clocks that run at slightly different rates. */
    private static final Duration LAPSE = VALIDITY.plusMillis(20);

    private static final int MAX_UNHEARD_BEATS = 6;

    /** What a replica brings to each of its channels. */
    record Member(String id, Loop loop, KeyListener keys, Runnable onOwnBeat) {}

    /** {@code deleted}: the keys are gone from Redis. {@code confirmed}: no replica serves a near copy either. */
    record Drop(Future<Void> deleted, Future<Void> confirmed) {}

    private record Confirmation(Set<String> awaited, Promise<Void> done) {}

    private final Link link;
    private final Member self;
    private final long joinedAt;
    private final Loop.Timer beats;
    private final Map<String, Long> lastHeard = new HashMap<>();
    private final Map<Long, Confirmation> confirmations = new HashMap<>();
    private final Queue<Promise<Void>> echoes = new ArrayDeque<>();
    private long validUntil;
    private long lastDrop;
    private int unheardBeats;

    ReplicaChannel(Link link, Member self) {
        this.link = link;
        this.self = self;
        this.joinedAt = self.loop().nanos();
        this.validUntil = joinedAt;
        this.beats = self.loop().every(BEAT, this::beat);
        link.inbox().onMessage(this::receive);
        beat();
    }

    /** The names hold the epoch, because in a cluster every node hears what is published on any. */
    static List<String> names(String epoch, String replica) {
        return List.of(everyone(epoch), only(epoch, replica));
    }

    private static String everyone(String epoch) {
        return "cachelab:" + epoch;
    }

    private static String only(String epoch, String replica) {
        return everyone(epoch) + ":" + replica;
    }

    /** Until when, on the monotonic clock, this replica is sure to be waited for. */
    long validUntil() {
        return validUntil;
    }

    private void beat() {
        if (++unheardBeats > MAX_UNHEARD_BEATS) {
            link.close("its messages have stopped arriving");
            return;
        }
        long now = self.loop().nanos();
        lastHeard.values().removeIf(heardAt -> now - heardAt > LAPSE.toNanos());
        link.send(message(everyone(link.epoch()), "beat", now, List.of()));
    }

    Drop drop(List<String> keys) {
        long number = ++lastDrop;
        Promise<Void> done = Promise.promise();
        // A replica that joined only lately may not have heard everyone's beat yet, and must wait them all out.
        if (self.loop().nanos() - joinedAt > LAPSE.toNanos()) {
            confirmations.put(number, new Confirmation(new HashSet<>(), done));
        }
        Future<Void> deleted = link.delete(
                message(everyone(link.epoch()), "notice", number, keys),
                keys,
                message(everyone(link.epoch()), "drop", number, keys));
        Future<Void> confirmed = deleted.compose(ignored -> {
            Loop.Timer lapse = self.loop().after(LAPSE, done::tryComplete);
            return done.future().onComplete(result -> lapse.cancel());
        });
        return new Drop(deleted, confirmed.onComplete(ignored -> confirmations.remove(number)));
    }

    /** Completes when this replica has heard every message that was sent before the call. */
    Future<Void> catchUp() {
        Promise<Void> heard = Promise.promise();
        echoes.add(heard);
        link.send(message(only(link.epoch(), self.id()), "echo", 0, List.of())).onFailure(cause -> {
            echoes.remove(heard);
            heard.tryFail(cause);
        });
        return heard.future();
    }

    private Request message(String channel, String kind, long number, List<String> keys) {
        return Request.cmd(
                Command.PUBLISH,
                channel,
                JsonArray.of(kind, self.id(), number, new JsonArray(keys)).encode());
    }

    private void receive(String text) {
        try {
            JsonArray message = new JsonArray(text);
            String sender = message.getString(1);
            long number = message.getLong(2);
            switch (message.getString(0)) {
                case "beat" -> onBeat(sender, number);
                case "notice" -> forget(message.getJsonArray(3));
                case "echo" -> onEcho();
                case "drop" -> onDrop(sender, number, message.getJsonArray(3));
                case "done" -> onDone(sender, number);
                default -> self.keys().everythingChanged().run();
            }
        } catch (DecodeException | ClassCastException | IndexOutOfBoundsException e) {
            // Someone else published here. It may have meant an invalidation, and forgetting is always safe.
            self.keys().everythingChanged().run();
        }
    }

    private void onBeat(String sender, long sentAt) {
        if (sender.equals(self.id())) {
            unheardBeats = 0;
            validUntil = sentAt + VALIDITY.toNanos();
            self.onOwnBeat().run();
        } else {
            lastHeard.put(sender, self.loop().nanos());
        }
    }

    private void onEcho() {
        Promise<Void> oldest = echoes.poll();
        if (oldest != null) {
            oldest.tryComplete();
        }
    }

    private void forget(JsonArray keys) {
        keys.forEach(key -> self.keys().changed().accept(String.valueOf(key)));
    }

    private void onDrop(String sender, long number, JsonArray keys) {
        forget(keys);
        if (!sender.equals(self.id())) {
            link.send(message(only(link.epoch(), sender), "done", number, List.of()));
            return;
        }
        Confirmation confirmation = confirmations.get(number);
        if (confirmation != null) {
            confirmation.awaited().addAll(lastHeard.keySet());
            onDone(sender, number);
        }
    }

    private void onDone(String sender, long number) {
        Confirmation confirmation = confirmations.get(number);
        if (confirmation != null) {
            confirmation.awaited().remove(sender);
            if (confirmation.awaited().isEmpty()) {
                confirmation.done().tryComplete();
            }
        }
    }

    void leave() {
        beats.cancel();
        List.copyOf(echoes).forEach(heard -> heard.tryFail("the link was closed"));
    }
}
