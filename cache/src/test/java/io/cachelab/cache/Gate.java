package io.cachelab.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cachelab.testkit.RedisServer;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;

/** A wire to Redis that, while closed, holds back one direction of the connection that sends a certain word. */
final class Gate {
    enum Side {
        /** From the command with the word on. */
        COMMANDS,
        REPLIES
    }

    private final List<Runnable> held = new ArrayList<>();
    private final int port;
    private Runnable release = () -> {};
    private boolean closed;

    Gate(Vertx vertx, RedisServer redis, String word, Side side) {
        NetClient client = vertx.createNetClient();
        port = vertx.createNetServer()
                .connectHandler(replica -> {
                    replica.pause();
                    client.connect(redis.port(), redis.host()).onSuccess(server -> join(replica, server, word, side));
                })
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    private void join(NetSocket replica, NetSocket server, String word, Side side) {
        AtomicBoolean marked = new AtomicBoolean();
        replica.handler(bytes -> {
            String text = bytes.toString(ISO_8859_1).toLowerCase(Locale.ROOT);
            int at = text.indexOf(word);
            int cut = marked.get() ? 0 : at < 0 ? bytes.length() : at;
            marked.compareAndSet(false, at >= 0);
            forward(server, bytes.slice(0, cut), false);
            forward(server, bytes.slice(cut, bytes.length()), side == Side.COMMANDS);
        });
        server.handler(bytes -> forward(replica, bytes, side == Side.REPLIES && marked.get()));
        replica.resume();
    }

    private synchronized void forward(NetSocket to, Buffer bytes, boolean throughTheGate) {
        if (throughTheGate && (closed || !held.isEmpty())) {
            Context context = Vertx.currentContext();
            if (held.isEmpty()) {
                release = () -> context.runOnContext(ignored -> writeHeld());
            }
            held.add(() -> to.write(bytes));
        } else {
            to.write(bytes);
        }
    }

    private synchronized void writeHeld() {
        held.forEach(Runnable::run);
        held.clear();
    }

    String url() {
        return "redis://127.0.0.1:" + port;
    }

    synchronized void close() {
        closed = true;
    }

    synchronized void open() {
        closed = false;
        release.run();
    }
}
