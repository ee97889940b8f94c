package io.cachelab.bench.peer;

import io.quarkus.cache.CacheResult;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;

/** A database of 40 ms behind the standard annotation. */
@Singleton
public class Values {
    @CacheResult(cacheName = "peer")
    public Uni<String> get(String key) {
        return Uni.createFrom()
                .item(key + "@peer-00000000-1")
                .onItem()
                .delayIt()
                .by(Duration.ofMillis(40));
    }
}
