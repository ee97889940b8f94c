package io.cachelab.loadgen.verify.faults;

import io.cachelab.loadgen.cli.Interruption;
import io.cachelab.loadgen.cli.Pause;
import io.cachelab.loadgen.lab.Lab;
import io.cachelab.loadgen.lab.LabProcesses;
import io.cachelab.loadgen.verify.traffic.VerifyTraffic;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What a fault acts on.
 *
 * @param afterRestart gives a restarted replica the run's database settings again
 */
public record FaultTarget(Lab lab, VerifyTraffic traffic, Runnable afterRestart, RandomGenerator random) {
    /** Longer than the 2 s of the promise, and than a lease. */
    static final Duration HOLD = Duration.ofSeconds(3);

    /** Waits, unless Ctrl-C is pressed. */
    public static void hold(Duration time) {
        Pause.until(Interruption::requested, time);
    }

    LabProcesses processes() {
        return LabProcesses.fromEnvironment().orElseThrow();
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void freeze(long pid, Duration time) {
        try {
            processes().signal(pid, "STOP");
            hold(time);
        } finally {
            processes().signal(pid, "CONT");
        }
    }

    void crash(long pid, String signal, Runnable whileDown) {
        try {
            processes().end(pid, signal);
            whileDown.run();
        } finally {
            processes().up();
            afterRestart.run();
        }
    }
}
