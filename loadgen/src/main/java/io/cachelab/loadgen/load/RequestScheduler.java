package io.cachelab.loadgen.load;

import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Decides when each request leaves, and when the run is over. Everything here happens on one event loop, and times
 * are nanoseconds since the warm-up began.
 */
final class RequestScheduler {
    private static final long TICK_MILLIS = 2;
    private static final long GRACE_AFTER_STOP = TimeUnit.MILLISECONDS.toNanos(500);

    private final LoadPlan plan;
    private final EventLoop loop;
    private final LongSupplier clock;
    private final RequestTally measured;
    private final RequestTally ignored = new RequestTally(step -> {});
    private final GeneratorWarnings warnings;
    private final Consumer<LoadResult.Row> onStep;
    private final List<RetryingClient> clients = new ArrayList<>();
    private final ArrayDeque<RetryingClient> idle = new ArrayDeque<>();
    private final CompletableFuture<LoadResult> result = new CompletableFuture<>();
    private final long measureFrom;
    private long origin;
    private long sendUntil;
    private long giveUpAt = Long.MAX_VALUE;
    private long sent;
    private long steps;
    private boolean exhausted;
    private boolean interrupted;
    private boolean alarmSet;

    RequestScheduler(
            LoadPlan plan,
            Transport transport,
            LongSupplier clock,
            RequestTally measured,
            Consumer<LoadResult.Row> onStep) {
        this.plan = plan;
        this.loop = transport.loop();
        this.clock = clock;
        this.measured = measured;
        this.onStep = onStep;
        this.warnings = new GeneratorWarnings(plan);
        this.measureFrom = plan.warmup().toNanos();
        this.sendUntil = measureFrom + plan.duration().toNanos();
        for (int i = 0; i < plan.connections(); i++) {
            clients.add(new RetryingClient(new HttpConnection(transport, plan.server(), plan.keepAlive()), plan, this));
        }
    }

    List<HttpConnection> connections() {
        return clients.stream().map(RetryingClient::connection).toList();
    }

    CompletableFuture<LoadResult> start() {
        origin = clock.getAsLong();
        idle.addAll(clients);
        tick();
        return result;
    }

    /** Ends early, with what has been measured so far. */
    void stop() {
        if (!interrupted) {
            interrupted = true;
            sendUntil = Math.min(sendUntil, now());
            giveUpAt = now() + GRACE_AFTER_STOP;
        }
    }

    long now() {
        return clock.getAsLong() - origin;
    }

    boolean isSending() {
        return now() < sendUntil;
    }

    /** A request belongs to the warm-up by when it was due, not by when it ended. */
    RequestTally tallyFor(long dueAt) {
        return dueAt >= measureFrom && !result.isDone() ? measured : ignored;
    }

    void free(RetryingClient client, long now) {
        idle.push(client);
        sendWhatIsDue(now);
    }

    private void sendWhatIsDue(long now) {
        while (!idle.isEmpty() && !exhausted) {
            long due = plan.rate() == 0 ? now : dueAt(sent);
            // A request due just before the end may still go a moment after it; a backlog may not.
            if (due >= sendUntil || now >= sendUntil + GeneratorWarnings.LATE) {
                return;
            }
            if (due > now) {
                setAlarm(due - now);
                return;
            }
            String target = plan.targets().next();
            if (target == null) {
                exhausted = true;
                return;
            }
            if (target.equals(RequestTargets.NOT_YET)) {
                return;
            }
            sent++;
            if (due >= measureFrom) {
                warnings.sent(now - due);
            }
            idle.pop().start(target, due, now);
        }
    }

    private long dueAt(long request) {
        return (long) (request * 1e9 / plan.rate());
    }

    private void setAlarm(long nanos) {
        if (!alarmSet) {
            alarmSet = true;
            after(nanos, () -> {
                alarmSet = false;
                sendWhatIsDue(now());
            });
        }
    }

    private void tick() {
        long now = now();
        if (now >= measureFrom) {
            warnings.measuring(now);
        }
        clients.forEach(client -> client.checkTimeout(now));
        sendWhatIsDue(now);
        // Requests under way at the end are waited for: they are the slow ones, and the latency must have them.
        if (now >= giveUpAt || (idle.size() == clients.size() && (exhausted || now >= sendUntil))) {
            finish(Math.min(now, sendUntil));
            return;
        }
        for (long end = endOfStep(); now >= end && end < sendUntil; end = endOfStep()) {
            steps++;
            onStep.accept(measured.endStep(seconds(end)));
        }
        later(TICK_MILLIS, this::tick);
    }

    private long endOfStep() {
        return measureFrom + (steps + 1) * plan.step().toNanos();
    }

    private double seconds(long time) {
        return Math.max(0, Math.round((time - measureFrom) / 1e6)) / 1e3;
    }

    private void finish(long end) {
        measured.endStep(seconds(end));
        long due = (long) Math.ceil(end * plan.rate() / 1e9);
        long dueInWarmup = (long) Math.ceil(measureFrom * plan.rate() / 1e9);
        long unsent = exhausted ? 0 : Math.max(0, due - Math.max(sent, dueInWarmup));
        List<String> notes = warnings.notes(now(), unsent, clients.size() - idle.size());
        result.complete(measured.result(plan, seconds(end), unsent, interrupted, notes));
    }

    void later(long millis, Runnable task) {
        after(TimeUnit.MILLISECONDS.toNanos(millis), task);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task's failure is passed to the result.
    private void after(long nanos, Runnable task) {
        loop.schedule(
                () -> {
                    try {
                        task.run();
                    } catch (RuntimeException e) {
                        result.completeExceptionally(e);
                    }
                },
                nanos,
                TimeUnit.NANOSECONDS);
    }
}
