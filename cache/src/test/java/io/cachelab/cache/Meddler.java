package io.cachelab.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Stands between replicas and Redis. It holds each connection up at random, and can rewrite what is sent to Redis. */
final class Meddler {
    private Meddler() {}

    /** Returns the port to connect to. It stops with {@code vertx}. */
    static int start(Vertx vertx, String host, int port, long seed, UnaryOperator<String> rewrite) {
        Random random = new Random(seed);
        NetClient client = vertx.createNetClient();
        Future<Integer> listening = vertx.createNetServer()
                .connectHandler(replica -> {
                    replica.pause();
                    client.connect(port, host).onSuccess(redis -> {
                        forward(vertx, replica, redis, random, rewrite);
                        forward(vertx, redis, replica, random, UnaryOperator.identity());
                        replica.resume();
                    });
                })
                .listen(0, "127.0.0.1")
                .map(server -> server.actualPort());
        return listening.toCompletionStage().toCompletableFuture().join();
    }

    private static void forward(
            Vertx vertx, NetSocket from, NetSocket to, Random random, UnaryOperator<String> rewrite) {
        from.closeHandler(ignored -> to.close());
        from.exceptionHandler(ignored -> to.close());
        from.handler(bytes -> {
            to.write(Buffer.buffer(rewrite.apply(bytes.toString(ISO_8859_1)).getBytes(ISO_8859_1)));
            if (random.nextInt(20) == 0) {
                from.pause();
                vertx.setTimer(1 + random.nextInt(8), ignored -> from.resume());
            }
        });
    }
}
