package io.cachelab.loadgen.experiment.runner;

import io.cachelab.loadgen.load.LoadPlan;
import io.cachelab.loadgen.load.SteadyRate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The load that warms the replicas before the experiments. */
final class JvmWarmup {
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

    private JvmWarmup() {}

    static void untilSteady(LabRig rig) {
        rig.drain();
        AtomicInteger count = new AtomicInteger();
        LoadPlan round = rig.load("/cached", 32, SteadyRate.ROUND).withTargets(() -> {
            int n = count.getAndIncrement();
            return n % 4 == 0 ? RARE.get(n / 4 % RARE.size()) : "/cached?key=warm&ttl=30";
        });
        SteadyRate.await(() -> rig.run(round), rig.lab().replicas().size());
    }
}
