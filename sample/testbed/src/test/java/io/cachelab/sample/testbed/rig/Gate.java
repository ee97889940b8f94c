package io.cachelab.sample.testbed.rig;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Stops every script that names it, on any replica, until it is opened. It prints as a script names it. */
public final class Gate {
    private static final AtomicInteger NEXT = new AtomicInteger();

    private final String name = "@gate" + NEXT.incrementAndGet();
    private final List<Replica> replicas;

    Gate(List<Replica> replicas) {
        this.replicas = replicas;
    }

    public void awaitArrivals(int scripts) {
        await().pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(20))
                .until(() -> arrivals() >= scripts);
    }

    public void awaitArrival() {
        awaitArrivals(1);
    }

    private int arrivals() {
        return replicas.stream()
                .mapToInt(replica -> Integer.parseInt(replica.get("/testbed/gates/" + name)))
                .sum();
    }

    public void open() {
        replicas.forEach(replica -> replica.send("POST", "/testbed/gates/" + name, ""));
    }

    @Override
    public String toString() {
        return name;
    }
}
