package io.cachelab.loadgen.experiment;

import io.cachelab.loadgen.load.Plan;
import io.cachelab.loadgen.load.Steady;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The load that warms the replicas before the experiments. */
final class Warmup {
    static final Duration EXPECTED = Duration.ofSeconds(30);

    /** Every path that the experiments take: one that is first met during a measurement is compiled during it. */
    private static final List<String> RARE = List.of(
            "/uncached?key=warm",
            "/cached?key=warm1&ttl=0.005",
            "/cached?key=warm2&ttl=0.005&jitter=0.5&flight=single",
            "/cached?key=warm3&ttl=0.02&flight=cluster",
            "/cached?key=warm4&ttl=0.02&flight=cluster&stale=5&ahead=0.5",
            "/cached?key=warm5&flight=cluster&near=true",
            "/stats");

    private Warmup() {}

    static void untilSteady(Bench bench) {
        bench.drain();
        AtomicInteger count = new AtomicInteger();
        Plan round = bench.load("/cached", 32, Steady.ROUND).withTargets(() -> {
            int n = count.getAndIncrement();
            return n % 4 == 0 ? RARE.get(n / 4 % RARE.size()) : "/cached?key=warm&ttl=30";
        });
        Steady.await(() -> bench.run(round), bench.lab().replicas().size());
    }
}
