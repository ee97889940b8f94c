package io.cachelab.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;

/** A Redis of the test's own, on loopback and with no password. */
public final class RedisServer implements AutoCloseable {
    private static final String IMAGE = "redis:7.0.15-alpine";

    private final int port = Ports.free();
    private final Runner runner;

    private RedisServer(List<String> configuration) {
        List<String> command = new ArrayList<>(List.of("redis-server", "--port", String.valueOf(port), "--save", ""));
        configuration.forEach(line -> command.addAll(List.of(("--" + line).split(" "))));
        if (Runner.dockerAnswers()) {
            runner = new ContainerRunner(IMAGE, command, Map.of(), port);
        } else {
            command.addAll(List.of("--bind", host()));
            runner = new NativeRunner(NativeRunner.scratchFolder(), command, "KILL");
        }
    }

    /** Each argument is a line of redis.conf. */
    public static RedisServer start(String... configuration) {
        RedisServer server = new RedisServer(List.of(configuration));
        server.restart();
        return server;
    }

    public String host() {
        return "127.0.0.1";
    }

    public int port() {
        return port;
    }

    public String url() {
        return "redis://" + host() + ":" + port;
    }

    /** A new connection, for the caller to close. */
    public Jedis client() {
        return new Jedis(host(), port, 20_000);
    }

    public void freeze() {
        runner.signal("STOP");
    }

    public void thaw() {
        runner.signal("CONT");
    }

    public void kill() {
        runner.end("KILL");
    }

    /** After {@link #kill()}: starts it on the same port, with whatever was last saved by SAVE. */
    public void restart() {
        runner.startUntil("Redis", () -> {
            try (Jedis redis = client()) {
                redis.dbSize();
            }
        });
    }

    @Override
    public void close() {
        runner.close();
    }
}
