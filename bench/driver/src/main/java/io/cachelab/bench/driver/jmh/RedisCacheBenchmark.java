package io.cachelab.bench.driver.jmh;

import io.cachelab.bench.service.Item;
import io.quarkus.cache.redis.runtime.RedisCacheImpl;
import io.quarkus.cache.redis.runtime.RedisCacheInfo;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.mutiny.core.Vertx;
import io.vertx.mutiny.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** quarkus-redis-cache's own class, with a connection for each read in flight. */
public class RedisCacheBenchmark extends HitBenchmark {
    private final Vertx vertx = new Vertx(vertx());
    private final Context loop = vertx.getDelegate().getOrCreateContext();
    private final RedisCacheImpl cache;

    public RedisCacheBenchmark() {
        RedisCacheInfo info = new RedisCacheInfo();
        info.name = "jmh";
        info.valueType = Item.class;
        info.expireAfterWrite = Optional.of(TTL);
        RedisOptions options = new RedisOptions()
                .setConnectionString(REDIS_URL)
                .setMaxPoolSize(IN_FLIGHT)
                .setMaxPoolWaiting(2048);
        cache = new RedisCacheImpl(info, vertx, Redis.createClient(vertx, options), () -> false);
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void redis() {
        inFlight(loop, this::get);
    }

    private Uni<Item> get(String key) {
        return cache.getAsync(key, missing -> Uni.createFrom().item(load(missing)));
    }

    @Override
    CompletionStage<?> read(String key) {
        return get(key).subscribeAsCompletionStage();
    }

    @Override
    void close() {
        vertx.closeAndAwait();
    }
}
