package io.cachelab.cache.internal.redis;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import java.util.List;
import java.util.function.Consumer;

/**
 * The connection on which messages arrive, in the order in which Redis sent them. Nothing is sent on it after the
 * subscription: the client would take the next message for the reply.
 */
public final class Inbox {
    private static final String TRACKING_CHANNEL = "__redis__:invalidate";

    final RedisConnection connection;
    final long clientId;
    private final KeyListener keys;
    private final Promise<Void> subscribed = Promise.promise();
    private Consumer<String> messages = ignored -> {};
    private int unconfirmed;

    Inbox(RedisConnection connection, long clientId, KeyListener keys) {
        this.connection = connection;
        this.clientId = clientId;
        this.keys = keys;
    }

    /** Completes when Redis has confirmed every channel, which is later than the command completes. */
    Future<Void> subscribe(List<String> channels) {
        Request subscribe = Request.cmd(Command.SUBSCRIBE).arg(TRACKING_CHANNEL);
        channels.forEach(subscribe::arg);
        unconfirmed = channels.size() + 1;
        connection.handler(this::receive).send(subscribe).onFailure(subscribed::tryFail);
        return subscribed.future();
    }

    public void onMessage(Consumer<String> handler) {
        messages = handler;
    }

    private void receive(Response message) {
        if (message.type() == ResponseType.ERROR) {
            subscribed.tryFail(message.toString());
        } else if ("subscribe".equals(message.get(0).toString())) {
            if (--unconfirmed == 0) {
                subscribed.tryComplete();
            }
        } else if (!TRACKING_CHANNEL.equals(message.get(1).toString())) {
            messages.accept(message.get(2).toString());
        } else if (message.get(2) == null || message.get(2).type() != ResponseType.MULTI) {
            keys.everythingChanged().run();
        } else {
            message.get(2).forEach(key -> keys.changed().accept(key.toString()));
        }
    }

    void close() {
        connection.handler(ignored -> {});
    }
}
