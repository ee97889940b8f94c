package io.cachelab.cache.internal.redis;

import io.cachelab.cache.internal.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Commands on one held connection, with the timeout that the client lacks. A late reply still belongs to its own
 * command, so one timeout ends the whole connection.
 *
 * <p>Waiting is counted in timer ticks, not read from a clock. A pause of this process (garbage collection, a busy
 * loop) is one tick however long it lasts, and so is never blamed on Redis.
 */
final class Pipeline {
    /** Commands that may wait for a reply at once. Past it they fail at once, and reads go to the database. */
    static final int MAX_PENDING = 65_536;

    private static final int TICKS = 4;

    private record Pending(Promise<List<Response>> replies, long sentAtTick) {}

    private final RedisConnection connection;
    private final ArrayDeque<Pending> pending = new ArrayDeque<>();
    private final Loop.Timer watchdog;
    private long tick;
    private @Nullable RedisUnavailable closed;

    Pipeline(RedisConnection connection, Loop loop, Duration timeout, Consumer<String> onTimeout) {
        this.connection = connection;
        this.watchdog = loop.every(timeout.dividedBy(TICKS), () -> {
            tick++;
            Pending oldest = pending.peek();
            if (oldest != null && tick - oldest.sentAtTick() > TICKS) {
                onTimeout.accept("no answer within " + timeout.toMillis() + " ms");
            }
        });
    }

    /** Sends the commands in one write. Fails if any of them does. */
    Future<List<Response>> send(List<Request> commands) {
        if (closed != null) {
            return Future.failedFuture(closed);
        }
        Pending sent = new Pending(Promise.promise(), tick);
        pending.add(sent);
        connection.batch(commands).onComplete(result -> {
            // Replies come in order, so this finds it at the head; after close() it finds nothing.
            if (pending.remove(sent)) {
                sent.replies().handle(result);
            }
        });
        return sent.replies().future();
    }

    void close(RedisUnavailable cause) {
        closed = cause;
        watchdog.cancel();
        for (Pending waiting = pending.poll(); waiting != null; waiting = pending.poll()) {
            waiting.replies().fail(cause);
        }
    }
}
