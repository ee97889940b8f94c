package io.cachelab.cache.internal.redis;

import io.cachelab.cache.internal.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link Link} to each primary and routes keys to them. It is also the circuit breaker: a link that fails or
 * times out is closed, its keys then fail at once without waiting, and only a new handshake probes the node.
 */
public final class Shards {
    private static final Duration UPKEEP = Duration.ofMillis(200);

    /** Hears when the set of links, or the keys that each one serves, has changed. */
    public interface Listener {
        void linksChanged(Collection<Link> primaries, boolean complete);
    }

    private final Loop loop;
    private final Dialer dialer;
    private final RedisHealth health;
    private final Listener listener;
    private final Map<String, Link> links = new HashMap<>();
    private final Set<String> dialing = new HashSet<>();
    private final Set<String> trackedPrefixes = new HashSet<>();
    private final Promise<Void> firstAttempt = Promise.promise();
    private Slots slots = Slots.unknown();
    private Loop.@Nullable Timer upkeep;
    private int turn;
    private boolean closed;
    private volatile boolean complete;

    public Shards(Loop loop, Dialer dialer, RedisHealth health, Listener listener) {
        this.loop = loop;
        this.dialer = dialer;
        this.health = health;
        this.listener = listener;
    }

    /** Completes when every primary is linked or an attempt has failed. */
    public Future<Void> start() {
        upkeep = loop.every(UPKEEP, () -> {
            dialMissing();
            askForSlots();
        });
        dialMissing();
        return firstAttempt.future();
    }

    /** Runs the command on the key's primary, or fails at once if there is no link to it. */
    public <T> Future<T> on(String key, Function<Link, Future<T>> command) {
        Link link = linkFor(key);
        return link == null ? Future.failedFuture(new RedisUnavailable("Redis is not connected")) : command.apply(link);
    }

    public @Nullable Link linkFor(String key) {
        return links.get(slots.primaryFor(key));
    }

    public boolean wasStarted() {
        return upkeep != null;
    }

    public boolean isEmpty() {
        return links.isEmpty();
    }

    /** Whether every primary is linked. Safe to call from any thread. */
    public boolean isComplete() {
        return complete;
    }

    /** Has every primary, now and later, report changes to keys with this prefix. */
    public void track(String prefix) {
        if (trackedPrefixes.add(prefix)) {
            List.copyOf(links.values()).forEach(link -> link.track(prefix));
        }
    }

    private void dialMissing() {
        Set<String> wanted = new HashSet<>(slots.primaries());
        if (links.isEmpty()) {
            // Any node of a cluster can say who the primaries are now.
            wanted.addAll(slots.nodes());
            wanted.addAll(dialer.seeds());
        }
        for (String address : wanted) {
            if (!closed && !links.containsKey(address) && dialing.add(address)) {
                dialer.open(address)
                        .onComplete(ignored -> dialing.remove(address))
                        .onSuccess(this::adopt)
                        .onFailure(cause -> report(address, innermostMessage(cause)));
            }
        }
    }

    /** A failed TLS handshake, for one, says why only in its cause. */
    private static String innermostMessage(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null && cause.getMessage() != null
                ? innermostMessage(cause)
                : String.valueOf(failure.getMessage());
    }

    private void adopt(Link link) {
        if (closed) {
            link.close("the cache was closed");
            return;
        }
        String address = link.node.address();
        links.put(address, link);
        link.onClose(reason -> {
            links.remove(address);
            if (slots.primaries().contains(address)) {
                announce();
                report(address, reason);
            }
        });
        trackedPrefixes.forEach(link::track);
        if (link.node.clustered()) {
            askForSlots();
        } else {
            slots = Slots.allOn(address);
        }
        if (slots.primaries().contains(address)) {
            announce();
        }
    }

    private void askForSlots() {
        if (links.isEmpty()) {
            return;
        }
        // Nodes take turns, so that one with an old view cannot mislead us for long.
        Link link = List.copyOf(links.values()).get(Math.floorMod(turn++, links.size()));
        String address = link.node.address();
        if (link.node.clustered()) {
            link.send(Request.cmd(Command.CLUSTER).arg("SLOTS"))
                    .onFailure(cause -> report(address, String.valueOf(cause.getMessage())))
                    .onSuccess(reply -> follow(Slots.parse(reply, address), address));
        }
    }

    private void follow(Slots latest, String source) {
        if (latest.primaries().isEmpty()) {
            report(source, "the cluster has no slots assigned");
            return;
        }
        boolean moved = !latest.routesLike(slots);
        slots = latest;
        if (moved) {
            announce();
            dialMissing();
        }
        for (Link link : List.copyOf(links.values())) {
            // While no primary is linked, any other node is our only source of news.
            if (!slots.primaries().contains(link.node.address()) && links.size() > 1) {
                link.close("it is not a primary");
            }
        }
        if (complete) {
            health.reachable();
        }
    }

    private void announce() {
        List<Link> primaries = links.values().stream()
                .filter(link -> slots.primaries().contains(link.node.address()))
                .toList();
        complete = primaries.size() == slots.primaries().size();
        listener.linksChanged(primaries, complete);
        if (complete) {
            health.reachable();
            firstAttempt.tryComplete();
        }
    }

    private void report(String address, String cause) {
        if (!closed && !complete) {
            health.unreachable(address, cause);
            firstAttempt.tryComplete();
        }
    }

    public void close() {
        closed = true;
        if (upkeep != null) {
            upkeep.cancel();
        }
        List.copyOf(links.values()).forEach(link -> link.close("the cache was closed"));
        firstAttempt.tryComplete();
    }
}
