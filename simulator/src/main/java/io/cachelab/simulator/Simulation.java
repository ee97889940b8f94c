package io.cachelab.simulator;

import io.cachelab.simulator.policy.Capacity;
import io.cachelab.simulator.policy.Counts;
import io.cachelab.simulator.policy.LruCurve;
import io.cachelab.simulator.policy.Models;
import io.cachelab.simulator.policy.Policy;
import io.cachelab.simulator.policy.Popularity;
import io.cachelab.simulator.policy.Setup;
import io.cachelab.simulator.trace.Raw;
import io.cachelab.simulator.trace.Skips;
import io.cachelab.simulator.trace.Trace;
import io.cachelab.simulator.input.UnusableInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One pass over a trace, and the answer drawn from it. */
public final class Simulation {
    private static final int HOTTEST = 10;
    private static final int CURVE_POINTS_A_DECADE = 20;

    /** A shorter run is over before its progress could be read. */
    private static final long QUIET_REQUESTS = 1_000_000;

    private final Trace trace;
    private final Question question;
    private final KeyIndex keys = new KeyIndex();
    private final Popularity popularity = new Popularity();
    private final TraceClock clock;
    private final Models models;
    private final LruCurve curve;
    private final Consumer<String> progress;
    private long requests;

    private Simulation(Trace trace, Question question, Consumer<String> progress) {
        this.progress = progress;
        this.trace = trace;
        this.question = question;
        this.clock = new TraceClock(question.rate());
        this.models = new Models(question.setups());
        this.curve = models.curve();
    }

    /** One LRU cache, for callers that want nothing else. */
    public static Answer.Result lru(Trace trace, long entries, long ttlMicros) {
        Question question = new Question(
                List.of(Policy.lru), List.of(Capacity.entries(entries)), List.of(ttlMicros), OptionalDouble.empty());
        return run(trace, question, step -> {}).results().get(0);
    }

    /** Throws {@link UnusableInput} if the trace is faulty, or lacks the times or sizes that are needed. */
    public static Answer run(Trace trace, Question question, Consumer<String> progress) {
        question.requireAnswerable(trace.shape());
        Simulation simulation = new Simulation(trace, question, progress);
        simulation.replay();
        return simulation.answer();
    }

    private void replay() {
        new Feed(trace, keys, clock).forEach(batch -> {
            models.replay(batch);
            popularity.count(batch);
            requests += batch.count;
            tell(() -> String.format(Locale.ROOT, "%,d requests, %,d keys", requests, batch.distinctKeys));
        });
        if (question.expires()) {
            clock.requireOrder();
        }
    }

    private void tell(Supplier<String> step) {
        if (requests >= QUIET_REQUESTS) {
            progress.accept(step.get());
        }
    }

    private Answer answer() {
        Skips skips = trace.skips();
        return new Answer(
                requests,
                keys.store.size(),
                skips.unreadable(),
                skips.unreadable() > 0 ? skips.firstLine() : null,
                trace.shape().description(),
                seconds(),
                share(curve.mostHits()),
                results(),
                goals(),
                curve(),
                hottest(),
                new Splits(keys, requests).find(step -> tell(() -> step)),
                notes(skips));
    }

    private List<Answer.Result> results() {
        int distinct = keys.store.size();
        if (question.curveOnly()) {
            LongStream round = LongStream.iterate(1, n -> n < distinct, n -> n * 10)
                    .flatMap(n -> LongStream.of(n, 2 * n, 5 * n))
                    .filter(n -> n < distinct);
            return LongStream.concat(round, LongStream.of(distinct))
                    .mapToObj(this::onCurve)
                    .toList();
        }
        // Of the powers of ten that stand in for --size, the first that holds every key is the last of interest.
        return question.setups().stream()
                .filter(setup -> !question.sizes().isEmpty() || setup.size().amount() < Math.max(10L * distinct, 11))
                .map(setup -> result(setup, models.counts(setup)))
                .toList();
    }

    private List<Answer.Goal> goals() {
        long most = curve.mostHits();
        return List.of(
                goal("90% hits", percentOf(90, requests)),
                goal("99% hits", percentOf(99, requests)),
                goal("90% of the most", percentOf(90, most)),
                goal(Answer.NEARLY_BEST, percentOf(99, most)),
                goal("the most", most));
    }

    private Answer.Goal goal(String name, long hits) {
        return new Answer.Goal(
                name, hits > curve.mostHits() ? null : onCurve(Math.max(1, curve.smallestSizeFor(hits))));
    }

    private static long percentOf(int percent, long whole) {
        return (whole * percent + 99) / 100;
    }

    private List<Answer.Point> curve() {
        int distinct = keys.store.size();
        return LongStream.rangeClosed(0, (long) Math.ceil(Math.log10(distinct) * CURVE_POINTS_A_DECADE))
                .map(step -> Math.min(distinct, Math.round(Math.pow(10, (double) step / CURVE_POINTS_A_DECADE))))
                .distinct()
                .mapToObj(
                        size -> new Answer.Point(size, share(curve.counts(size).hits())))
                .toList();
    }

    private List<Answer.HotKey> hottest() {
        return popularity.top(HOTTEST).stream()
                .map(key -> new Answer.HotKey(
                        Raw.decode(keys.store.raw(key)), popularity.of(key), share(popularity.of(key))))
                .toList();
    }

    private List<String> notes(Skips skips) {
        List<String> notes = new ArrayList<>();
        if (skips.unreadable() > 0) {
            notes.add("Skipped: " + skips.describe() + ".");
        }
        if (skips.otherMethods() > 0) {
            notes.add("Lines left out because they are not GETs: " + skips.otherMethods() + ".");
        }
        if (question.expires() && clock.requestsBehind() > 0) {
            notes.add("Requests logged out of order, and given the latest time before them: " + clock.requestsBehind()
                    + ".");
        }
        if (!trace.shape().hasTimes() && question.rate().isEmpty()) {
            notes.add("The trace has no times. Give --rate RPS for TTLs and for queries a second.");
        }
        return notes;
    }

    private Answer.Result onCurve(long entries) {
        return result(new Setup(Policy.lru, Capacity.entries(entries), Setup.NO_TTL), curve.counts(entries));
    }

    private Answer.Result result(Setup setup, Counts counts) {
        Double seconds = seconds();
        return new Answer.Result(
                setup.policy(),
                setup.size().amount(),
                setup.size().unit(),
                setup.expires() ? setup.ttlMicros() / 1e6 : null,
                counts.hits(),
                counts.misses(),
                counts.evictions(),
                share(counts.hits()),
                seconds == null ? null : counts.misses() / seconds);
    }

    private @Nullable Double seconds() {
        return clock.seconds() > 0 ? clock.seconds() : null;
    }

    private double share(long count) {
        return (double) count / requests;
    }
}
