package io.cachelab.sample.testbed;

import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Places where a script stops until the test lets it go on. */
@Singleton
class Gates {
    private record Gate(AtomicInteger arrivals, CompletableFuture<Boolean> opened) {}

    private final Map<String, Gate> gates = new ConcurrentHashMap<>();

    void pass(String name) {
        Gate gate = named(name);
        gate.arrivals().incrementAndGet();
        gate.opened().orTimeout(1, TimeUnit.MINUTES).join();
    }

    int arrivals(String name) {
        return named(name).arrivals().get();
    }

    void open(String name) {
        named(name).opened().complete(true);
    }

    private Gate named(String name) {
        return gates.computeIfAbsent(name, ignored -> new Gate(new AtomicInteger(), new CompletableFuture<>()));
    }
}
