package io.cachelab.quarkus.deployment;

import io.quarkus.cache.CacheResult;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.UUID;

/** A whole service, for tests that reach it from outside and edit its source. */
@Singleton
public class Greeter {
    void routes(@Observes Router router) {
        router.get("/greeting").blockingHandler(request -> request.end(greeting("world")));
    }

    @CacheResult(cacheName = "greetings")
    String greeting(String name) {
        return "edition 0 " + UUID.randomUUID();
    }
}
