package io.cachelab.cache.internal.read;

import io.cachelab.cache.internal.loop.Loop;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads many keys at a pace that the database can bear. */
public final class Warming {
    private static final int MAX_UNDER_WAY = 64;
    private static final long TIMER_NANOS = Duration.ofMillis(1).toNanos();

    private final Loop loop;
    private final long intervalNanos;
    private long nextTurn;

    private Warming(Loop loop, int perSecond) {
        this.loop = loop;
        this.intervalNanos = Duration.ofSeconds(1).toNanos() / perSecond;
        this.nextTurn = loop.nanos();
    }

    public static Uni<Integer> run(List<String> keys, int perSecond, Function<String, Uni<?>> read, Loop loop) {
        if (perSecond < 1) {
            throw new IllegalArgumentException("perSecond must be at least 1, not " + perSecond);
        }
        return Uni.createFrom().deferred(() -> {
            Warming pace = new Warming(loop, perSecond);
            return Multi.createFrom()
                    .iterable(keys)
                    .onItem()
                    .transformToUni(key -> pace.awaitTurn()
                            .chain(() -> read.apply(key))
                            .replaceWith(1)
                            .onFailure()
                            .recoverWithItem(0))
                    .merge(MAX_UNDER_WAY)
                    .collect()
                    .with(Collectors.summingInt(Integer::intValue));
        });
    }

    /** Turns that a slow database made us miss are not made up for: that would be a burst. */
    private Uni<Void> awaitTurn() {
        return loop.call(caller -> {
            long now = loop.nanos();
            long wait = Math.max(0, nextTurn - now);
            nextTurn = now + wait + intervalNanos;
            Promise<Void> turn = Promise.promise();
            if (wait < TIMER_NANOS) {
                turn.complete();
            } else {
                loop.after(Duration.ofNanos(wait), turn::complete);
            }
            return turn.future();
        });
    }
}
