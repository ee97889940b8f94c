package io.cachelab.bench.driver.http;

import io.cachelab.bench.driver.race.Field;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.load.Load;
import io.cachelab.loadgen.load.Plan;
import io.cachelab.loadgen.load.Result;
import io.cachelab.loadgen.load.Steady;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Fills a contender's caches and warms its JVMs. */
final class Preparation {
    private static final int FILLERS = 256;
    private static final int LARGE_EVERY = 200;

    private Preparation() {}

    /** Every key at every replica, so that each near tier has them all. */
    static void fill(Field field, Entrant entrant) {
        Progress.show("Filling " + entrant.name());
        for (String url : entrant.straight(field)) {
            AtomicInteger next = new AtomicInteger();
            run(Plan.of(url, FILLERS, Duration.ofMinutes(1)).withTargets(() -> {
                int key = next.getAndIncrement();
                return key < Keys.COUNT ? entrant.path() + "?key=k" + key : null;
            }));
        }
    }

    /** With every kind of request, because one that is first met in a round is compiled during it. */
    static void warm(Field field, Entrant entrant) {
        Progress.show("Warming " + entrant.name());
        Plan zipf = Keys.ZIPF.plan(entrant.throughNginx(field), 32, Steady.ROUND, -1);
        AtomicInteger count = new AtomicInteger();
        Plan mixed = zipf.withTargets(() -> count.incrementAndGet() % LARGE_EVERY == 0
                ? entrant.path() + "?key=" + Keys.LARGE.first
                : zipf.targets().next());
        Steady.await(() -> run(mixed), entrant.straight(field).size());
        Plan straight = Keys.HOT.plan(entrant.straight(field).get(0), 32, Steady.ROUND, -1);
        Steady.await(() -> run(straight), 0);
    }

    static Result run(Plan plan) {
        Result result = Load.run(plan);
        Field.stopIfInterrupted();
        return result;
    }
}
