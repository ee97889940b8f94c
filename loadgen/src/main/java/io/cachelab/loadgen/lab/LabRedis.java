package io.cachelab.loadgen.lab;

import io.cachelab.loadgen.cli.RunFailed;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;

/** The lab's Redis: one node, or the nodes of a cluster. */
public final class LabRedis {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final String OWN_FILE_NAME = "cachelab.rdb";

    private final List<URI> nodes;

    public LabRedis(String urls) {
        nodes = Stream.of(urls.split(",(?=rediss?://)")).map(URI::create).toList();
    }

    /** Runs the command on each primary that answers, in the order of the nodes. Fails if none does. */
    public <T> List<T> onPrimaries(Function<Jedis, T> command) {
        return on(redis -> redis.info("replication").contains("role:master"), command);
    }

    /** As {@link #onPrimaries}, on followers too. */
    public <T> List<T> onNodes(Function<Jedis, T> command) {
        return on(redis -> true, command);
    }

    private <T> List<T> on(Predicate<Jedis> chosen, Function<Jedis, T> command) {
        List<T> results = new ArrayList<>();
        String trouble = "it is not a primary";
        for (URI node : nodes) {
            try (Jedis redis = new Jedis(node, TIMEOUT_MILLIS)) {
                if (chosen.test(redis)) {
                    results.add(command.apply(redis));
                }
            } catch (JedisConnectionException e) {
                trouble = String.valueOf(e.getMessage());
            } catch (JedisException e) {
                throw new RunFailed("Redis refused: " + e.getMessage(), e);
            }
        }
        if (results.isEmpty()) {
            throw new RunFailed("Redis does not answer: " + trouble);
        }
        return results;
    }

    public boolean isCluster() {
        return nodes.size() > 1;
    }

    public RedisInfo info() {
        return RedisInfo.parse(String.join("\n", onPrimaries(Jedis::info)));
    }

    public List<RedisInfo> infoByPrimary() {
        return onPrimaries(Jedis::info).stream().map(RedisInfo::parse).toList();
    }

    /** Call before anything that destroys or changes: REDIS_URL might name a Redis that someone depends on. */
    public void requireOwn() {
        if (!onNodes(redis -> OWN_FILE_NAME.equals(redis.configGet("dbfilename").get("dbfilename"))).stream()
                .allMatch(own -> own)) {
            throw new RunFailed("This Redis was not started by the lab (its dbfilename is not " + OWN_FILE_NAME
                    + "), so it is neither flushed nor changed");
        }
    }

    public void flush() {
        requireOwn();
        onPrimaries(Jedis::flushAll);
    }

    public Map<String, String> config(String... names) {
        return onPrimaries(redis -> redis.configGet(names)).get(0);
    }

    public void setConfig(Map<String, String> settings) {
        requireOwn();
        settings.forEach((name, value) -> onNodes(redis -> redis.configSet(name, value)));
    }
}
