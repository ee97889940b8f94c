package io.cachelab.cache.internal.redis;

import io.cachelab.cache.internal.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One unbroken session with one run of one Redis node: a connection for commands and one for messages. It never
 * reconnects. Whatever was learnt through it may be out of date once it closes, and a new link starts from nothing.
 */
public final class Link {
    /** Who the node is. {@code epoch} differs after every restart or failover. */
    record Node(String address, String epoch, boolean clustered) {}

    final Node node;
    private final Loop loop;
    private final Pipeline pipeline;
    private final Inbox inbox;
    private final RedisHealth health;
    private final Promise<String> closed = Promise.promise();
    private Map<String, Promise<Buffer>> unsentReads = new LinkedHashMap<>();

    Link(Node node, RedisConnection commands, Inbox inbox, Loop loop, Duration timeout, RedisHealth health) {
        this.node = node;
        this.loop = loop;
        this.inbox = inbox;
        this.health = health;
        this.pipeline = new Pipeline(commands, loop, timeout, this::close);
        for (RedisConnection connection : List.of(commands, inbox.connection)) {
            connection.endHandler(ignored -> close("the connection was closed"));
            connection.exceptionHandler(cause -> close(String.valueOf(cause.getMessage())));
        }
    }

    /** Sixteen hex digits that name this run of the node. */
    public String epoch() {
        return node.epoch();
    }

    /** The key's bytes, or null if it is absent or no string. Reads of one loop turn share a round trip. */
    public Future<Buffer> get(String key) {
        if (unsentReads.isEmpty()) {
            loop.execute(this::sendReads);
        }
        return unsentReads.computeIfAbsent(key, ignored -> Promise.promise()).future();
    }

    private void sendReads() {
        Map<String, Promise<Buffer>> reads = unsentReads;
        unsentReads = new LinkedHashMap<>();
        List<List<String>> groups = bySlot(reads.keySet());
        send(commands(Command.MGET, groups)).onComplete(replies -> {
            for (int group = 0; group < groups.size(); group++) {
                List<String> keys = groups.get(group);
                for (int i = 0; i < keys.size(); i++) {
                    Promise<Buffer> read = Objects.requireNonNull(reads.get(keys.get(i)));
                    if (replies.failed()) {
                        read.fail(replies.cause());
                    } else {
                        Response value = replies.result().get(group).get(i);
                        read.complete(value == null ? null : value.toBuffer());
                    }
                }
            }
        });
    }

    /** Deletes the keys between two other commands, in one round trip. */
    public Future<Void> delete(Request before, Collection<String> keys, Request after) {
        List<Request> commands = commands(Command.DEL, bySlot(keys));
        commands.add(0, before);
        commands.add(after);
        return send(commands).mapEmpty();
    }

    public Future<Response> send(Request command) {
        return send(List.of(command)).map(replies -> replies.get(0));
    }

    private Future<List<Response>> send(List<Request> commands) {
        return pipeline.send(commands).onFailure(cause -> {
            if (!(cause instanceof RedisUnavailable)) {
                health.refused("Redis at " + node.address() + " refused a command: " + firstError(cause));
            }
        });
    }

    private static String firstError(Throwable batchFailure) {
        String errors = String.valueOf(batchFailure.getMessage());
        return errors.lines().findFirst().orElse(errors).replaceFirst("^ERR \\[\\d+] ", "");
    }

    /** In a cluster, the keys of one command must share a slot. */
    private List<List<String>> bySlot(Collection<String> keys) {
        return node.clustered()
                ? List.copyOf(
                        keys.stream().collect(Collectors.groupingBy(Slots::of)).values())
                : List.of(List.copyOf(keys));
    }

    private static List<Request> commands(Command command, List<List<String>> groups) {
        List<Request> commands = new ArrayList<>(groups.size() + 2);
        for (List<String> keys : groups) {
            commands.add(Request.cmd(command, keys.toArray()));
        }
        return commands;
    }

    /** Has Redis report every change to keys that start with the prefix, whoever makes it. */
    void track(String prefix) {
        send(Request.cmd(Command.CLIENT, "TRACKING", "ON", "REDIRECT", inbox.clientId, "BCAST", "PREFIX", prefix))
                .onFailure(cause -> close(firstError(cause)));
    }

    public Inbox inbox() {
        return inbox;
    }

    /** Ends the session: every waiting command fails at once. */
    public void close(String reason) {
        if (closed.tryComplete(reason)) {
            inbox.close();
            pipeline.close(new RedisUnavailable("Redis at " + node.address() + " was lost: " + reason));
        }
    }

    /** Calls back once, with the reason. */
    public void onClose(Consumer<String> action) {
        closed.future().onSuccess(action::accept);
    }
}
