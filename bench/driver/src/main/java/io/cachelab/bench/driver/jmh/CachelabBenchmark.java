package io.cachelab.bench.driver.jmh;

import io.cachelab.bench.service.Item;
import io.cachelab.cache.Cache;
import io.cachelab.cache.CacheEngine;
import io.cachelab.cache.CacheSettings;
import io.cachelab.cache.Codec;
import io.cachelab.cache.Policy;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletionStage;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** The typed API, under the default policy. */
public class CachelabBenchmark extends HitBenchmark {
    private static final Policy NEAR = Policy.SAFE.withTtl(TTL);
    private static final Policy REMOTE = NEAR.withNear(false);

    private final Vertx vertx = vertx();
    private final Context loop = vertx.getOrCreateContext();
    private final CacheEngine engine = CacheEngine.start(vertx, CacheSettings.of(REDIS_URL), new SimpleMeterRegistry());
    private final Cache<Item> cache = engine.namespace("jmh").cache(Codec.json(Item.class));

    public CachelabBenchmark() {
        engine.ready().await().indefinitely();
    }

    @Benchmark
    public Item near() {
        return get(nextKey(), NEAR).await().indefinitely();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void redis() {
        inFlight(loop, key -> get(key, REMOTE));
    }

    private Uni<Item> get(String key, Policy policy) {
        return cache.get(key, policy, () -> Uni.createFrom().item(load(key)));
    }

    @Override
    CompletionStage<?> read(String key) {
        return get(key, NEAR).subscribeAsCompletionStage();
    }

    @Override
    void close() {
        engine.close();
        vertx.close();
    }
}
