package io.cachelab.loadgen.experiment;

import io.cachelab.loadgen.load.Plan;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Loads the replicas until their rate stops rising. A measurement on cold JVMs is one of the compiler. */
final class Warmup {
    static final Duration EXPECTED = Duration.ofSeconds(30);

    private static final Duration ROUND = Duration.ofSeconds(2);
    private static final int MAX_ROUNDS = 25;
    private static final int STEADY_ROUNDS = 3;
    /** The rate also stands still early on, while the compiler has yet to notice what is hot. */
    private static final int MIN_REQUESTS_PER_REPLICA = 100_000;

    private static final double STILL_RISING = 1.05;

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
        Plan round = bench.load("/cached", 32, ROUND).withTargets(() -> {
            int n = count.getAndIncrement();
            return n % 4 == 0 ? RARE.get(n / 4 % RARE.size()) : "/cached?key=warm&ttl=30";
        });
        double best = 0;
        for (int rounds = 0, steady = 0; rounds < MAX_ROUNDS && steady < STEADY_ROUNDS; rounds++) {
            double rate = bench.run(round).throughputRps();
            boolean young = count.get()
                    < MIN_REQUESTS_PER_REPLICA * bench.lab().replicas().size();
            steady = young || rate > best * STILL_RISING ? 0 : steady + 1;
            best = Math.max(best, rate);
        }
    }
}
