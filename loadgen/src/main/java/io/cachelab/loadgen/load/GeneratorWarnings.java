package io.cachelab.loadgen.load;

import io.cachelab.loadgen.cli.Terminal;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Watches the generator itself, and says when the figures tell more about it than about the server. */
final class GeneratorWarnings {
    static final long LATE = TimeUnit.MILLISECONDS.toNanos(20);

    private static final double BUSY = 0.9;
    private static final double TOLERATED_LATE_SHARE = 0.01;

    private final LoadPlan plan;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private long since = -1;
    private long cpuAtStart;
    private long sent;
    private long late;
    private long latest;

    GeneratorWarnings(LoadPlan plan) {
        this.plan = plan;
    }

    void measuring(long now) {
        if (since < 0) {
            since = now;
            cpuAtStart = threads.getCurrentThreadCpuTime();
        }
    }

    void sent(long lateness) {
        sent++;
        late += lateness > LATE ? 1 : 0;
        latest = Math.max(latest, lateness);
    }

    List<String> notes(long now, long unsent, int abandoned) {
        List<String> notes = new ArrayList<>();
        double busy =
                since < 0 ? 0 : (double) (threads.getCurrentThreadCpuTime() - cpuAtStart) / Math.max(1, now - since);
        if (busy > BUSY) {
            notes.add(
                    "The generator was the bottleneck: its thread was busy %.0f%% of the time. The server may be faster than this."
                            .formatted(Math.min(100, 100 * busy)));
        }
        if (unsent + late > TOLERATED_LATE_SHARE * (sent + unsent)) {
            notes.add(
                    "Missed the rate of %s a second: %d requests left late, by up to %s ms, and %d never left. The delay is in the latency. %s"
                            .formatted(
                                    Terminal.number(plan.rate()),
                                    late,
                                    Terminal.number(latest / 1e6),
                                    unsent,
                                    busy > BUSY
                                            ? "The generator could not keep up."
                                            : "If all " + plan.connections()
                                                    + " connections were waiting for the server, raise -c."));
        }
        if (abandoned > 0) {
            notes.add(abandoned + " requests were still under way at the interruption, and are in no figure.");
        }
        return notes;
    }
}
