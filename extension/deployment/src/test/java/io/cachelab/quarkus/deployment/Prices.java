package io.cachelab.quarkus.deployment;

import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheInvalidateAll;
import io.quarkus.cache.CacheKey;
import io.quarkus.cache.CacheResult;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** Annotated methods whose bodies the test supplies. */
@ApplicationScoped
class Prices {
    record Offer(long kobo, ZonedDateTime until) {}

    @CacheResult(cacheName = "prices")
    String blocking(@CacheKey Object key, Callable<String> body) throws Exception {
        return body.call();
    }

    @CacheResult(cacheName = "prices", lockTimeout = 50)
    String impatient(@CacheKey Object key, Callable<String> body) throws Exception {
        return body.call();
    }

    @CacheResult(cacheName = "prices")
    Uni<String> reactive(@CacheKey Object key, Supplier<Uni<String>> body) {
        return body.get();
    }

    @CacheResult(cacheName = "offers")
    CompletionStage<Map<Long, List<Offer>>> offers(
            @CacheKey String shop, @CacheKey int page, Supplier<CompletionStage<Map<Long, List<Offer>>>> body) {
        return body.get();
    }

    @CacheInvalidate(cacheName = "prices")
    @CacheResult(cacheName = "prices")
    String reload(@CacheKey Object key, String value) {
        return value;
    }

    @CacheInvalidate(cacheName = "prices")
    @CacheInvalidate(cacheName = "local")
    @CacheResult(cacheName = "prices")
    Uni<String> reloadReactively(@CacheKey Object key, String value) {
        return Uni.createFrom().item(value);
    }

    @CacheInvalidate(cacheName = "prices")
    @CacheInvalidate(cacheName = "local")
    void write(@CacheKey Object key, Runnable body) {
        body.run();
    }

    @CacheInvalidate(cacheName = "prices")
    Uni<String> writeReactively(@CacheKey Object key, Supplier<Uni<String>> body) {
        return body.get();
    }

    @CacheInvalidateAll(cacheName = "offers")
    @CacheResult(cacheName = "prices")
    String writeAnotherCache(@CacheKey Object key, String value) {
        return value;
    }

    @CacheInvalidateAll(cacheName = "prices")
    Uni<Void> writeAllForEver() {
        return Uni.createFrom().nothing();
    }

    @CacheInvalidateAll(cacheName = "prices")
    void writeAll(Runnable body) {
        body.run();
    }
}
