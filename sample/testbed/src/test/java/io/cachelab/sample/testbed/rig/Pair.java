package io.cachelab.sample.testbed.rig;

import static org.awaitility.Awaitility.await;

import io.cachelab.cache.Count;
import io.cachelab.testkit.RedisServer;
import io.cachelab.testkit.TcpProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.core.ThrowingRunnable;
import redis.clients.jedis.Jedis;

/** Two replicas, and a Redis of their own at the end of a wire that a test can cut or lengthen. */
public final class Pair implements AutoCloseable {
    private static final int ATTEMPTS = 5;

    public final RedisServer redis = RedisServer.start();
    public final TcpProxy wire = TcpProxy.to(redis.host(), redis.port());
    public final Replica a;
    public final Replica b;

    private final Database database;
    private final Map<String, String> settings;
    private final List<Gate> gates = new ArrayList<>();

    public Pair(Build build, Database database, Map<String, String> extraSettings) throws IOException {
        this.database = database;
        settings = new HashMap<>(extraSettings);
        settings.put("JDBC_URL", database.url());
        settings.put("REDIS_URL", "redis://127.0.0.1:" + wire.port());
        a = new Replica(build, settings);
        b = new Replica(build, settings);
        try {
            both().forEach(Replica::awaitReady);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public List<Replica> both() {
        return List.of(a, b);
    }

    /** A third replica, for the caller to wait for and to close. */
    public Replica another(Build build) throws IOException {
        return new Replica(build, settings);
    }

    public Gate gate() {
        Gate gate = new Gate(both());
        gates.add(gate);
        return gate;
    }

    /** Ends whatever a test that failed has left waiting or cut. */
    public void release() {
        gates.forEach(Gate::open);
        gates.clear();
        wire.restore();
        wire.delayMessages(Duration.ZERO);
    }

    /** Returns once each replica stores what it loads, serves it from memory, and has its writes confirmed quickly. */
    public static void awaitCaching(Database database, List<Replica> replicas) {
        for (Replica replica : replicas) {
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(50))
                    .atMost(Duration.ofMinutes(1))
                    .until(isCaching(database, replica));
        }
    }

    private static Callable<Boolean> isCaching(Database database, Replica replica) {
        long id = database.newBook();
        return () -> {
            long nearHits = replica.count(Count.NEAR_HITS);
            Run write = replica.run("rename %d Warm", id);
            replica.run("read %1$d; read %1$d; read %1$d", id);
            return write.took().toMillis() < 500 && replica.count(Count.NEAR_HITS) > nearHits;
        };
    }

    /**
     * Runs a test that counts loads. On a busy machine Redis can miss its 120 ms, and the replicas then rightly load for
     * themselves. So a failure stands only if no connection to Redis was lost or refused while the test ran.
     */
    public void undisturbed(ThrowingRunnable test) throws Throwable {
        for (int attempt = 1; ; attempt++) {
            try (Jedis observer = redis.client()) {
                awaitCaching(database, both());
                long errors = redisErrors();
                List<String> connections = subscribers(observer);
                try {
                    test.run();
                    return;
                } catch (AssertionError | RuntimeException failure) {
                    release();
                    if (attempt == ATTEMPTS
                            || (redisErrors() == errors && subscribers(observer).containsAll(connections))) {
                        throw failure;
                    }
                    System.out.println("Trying again, since Redis was lost during: " + failure.getMessage());
                }
            }
        }
    }

    public long redisErrors() {
        return a.count(Count.REDIS_ERRORS) + b.count(Count.REDIS_ERRORS);
    }

    private static List<String> subscribers(Jedis observer) {
        return observer.clientList()
                .lines()
                .filter(client -> client.contains("flags=P"))
                .map(client -> client.split(" ")[0])
                .toList();
    }

    @Override
    public void close() {
        try (redis;
                wire;
                a) {
            b.close();
        }
    }
}
