package io.cachelab.loadgen.load;

import java.time.Duration;
import java.util.function.Supplier;

/** Repeats a load until its rate stops rising. A measurement on cold JVMs is one of the compiler. */
public final class SteadyRate {
    public static final Duration ROUND = Duration.ofSeconds(2);

    private static final int MAX_ROUNDS = 25;
    private static final int STEADY_ROUNDS = 3;
    /** The rate also stands still early on, while the compiler has yet to notice what is hot. */
    private static final int MIN_REQUESTS_PER_REPLICA = 100_000;

    private static final double STILL_RISING = 1.05;

    private SteadyRate() {}

    public static void await(Supplier<LoadResult> round, int replicas) {
        double best = 0;
        long requests = 0;
        for (int rounds = 0, steady = 0; rounds < MAX_ROUNDS && steady < STEADY_ROUNDS; rounds++) {
            LoadResult result = round.get();
            requests += result.requests();
            boolean young = requests < (long) MIN_REQUESTS_PER_REPLICA * replicas;
            steady = young || result.throughputRps() > best * STILL_RISING ? 0 : steady + 1;
            best = Math.max(best, result.throughputRps());
        }
    }
}
