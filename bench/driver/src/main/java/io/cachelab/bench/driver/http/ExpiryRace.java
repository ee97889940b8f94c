package io.cachelab.bench.driver.http;

import static io.cachelab.bench.driver.race.Names.NEAR;
import static io.cachelab.bench.driver.race.Names.REDISSON;
import static io.cachelab.bench.driver.race.Names.REDIS_CACHE;
import static io.cachelab.bench.driver.race.Scores.target;

import io.cachelab.bench.driver.race.Field;
import io.cachelab.bench.driver.race.Race;
import io.cachelab.bench.driver.race.Scores;
import io.cachelab.loadgen.cli.Interruption;
import io.cachelab.loadgen.cli.Pause;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.load.Load;
import io.cachelab.loadgen.load.Result;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Figure;
import io.cachelab.loadgen.results.Section;
import io.cachelab.loadgen.results.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The database sets the pace and the processors idle, so the contenders run at the same time, each on its own. */
public record ExpiryRace(String name, int connections) implements Race {
    private static final String RATE = "rate";
    private static final String QUERY_RATE = "queryRate";
    private static final String QUERIES = "queriesPerThousand";
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<Entrant> ENTRANTS = List.of(
            new Entrant(NEAR, "cachelab", "/cached/expiring"),
            new Entrant(REDIS_CACHE, "redis-cache", "/cached/expiring"),
            new Entrant(REDISSON, "redisson", "/cached/map/expiring"));

    @Override
    public String question() {
        return "How many requests a second through nginx, with Zipf keys, a TTL of 1 s and a pool of 2, on %,d connections?"
                .formatted(connections);
    }

    @Override
    public Section run(Field field) {
        ENTRANTS.forEach(entrant -> entrant.requireRightAnswer(field, Keys.ZIPF.first));
        Scores scores = new Scores(Entrant.names(ENTRANTS));
        long errors = 0;
        for (int round = 0; round < field.rounds(); round++) {
            Progress.show(name + ", round " + (round + 1));
            errors += round(field, round, scores);
        }
        Figure ahead = scores.ratio(RATE, NEAR, REDIS_CACHE, REDISSON);
        Figure saved = scores.ratio(QUERIES, REDIS_CACHE, NEAR).with(scores.ratio(QUERIES, REDISSON, NEAR), Math::min);
        return new Section(
                name,
                question(),
                "cachelab has %s the rate of quarkus-redis-cache and %s Redisson's."
                        .formatted(
                                scores.ratio(RATE, NEAR, REDIS_CACHE).text("x"),
                                scores.ratio(RATE, NEAR, REDISSON).text("x")),
                Map.of("keys", Keys.ZIPF.description, "connections", Integer.toString(connections)),
                List.of(scores.table(
                        new Table.Column(RATE, "Req/s"),
                        new Table.Column(QUERY_RATE, "Queries/s"),
                        new Table.Column(QUERIES, "Queries per 1,000 requests"))),
                List.of(
                        target("2x the best peer", ahead, 2),
                        target("Each peer makes more queries a request", saved, 1),
                        target("No peer is 5% ahead", ahead, Scores.LEVEL),
                        Claim.never("No request fails", Figure.of((double) errors))),
                List.of(),
                List.of());
    }

    /** Returns the number of requests that failed. */
    private long round(Field field, int round, Scores scores) {
        // Long enough for the first queue, which is of nothing but misses, to have been served.
        Duration warmup = field.seconds(3 + connections / 100.0);
        Duration measured = field.seconds(10 + connections / 100.0);
        List<Load> loads = new ArrayList<>();
        try {
            for (Entrant entrant : ENTRANTS) {
                loads.add(new Load(Keys.ZIPF
                        .plan(entrant.throughNginx(field), connections, measured, round)
                        .withWarmup(warmup)
                        .withTimeout(PATIENCE, 0)));
            }
            List<Long> before = queriesAfter(warmup, field);
            List<Long> after = queriesAfter(measured, field);
            long errors = 0;
            for (int i = 0; i < ENTRANTS.size(); i++) {
                Result result = loads.get(i).await(Field::stopIfInterrupted);
                double queryRate = 1000.0 * (after.get(i) - before.get(i)) / measured.toMillis();
                String entrant = ENTRANTS.get(i).name();
                scores.add(entrant, RATE, result.throughputRps());
                scores.add(entrant, QUERY_RATE, queryRate);
                scores.add(entrant, QUERIES, 1000 * queryRate / Math.max(1, result.throughputRps()));
                errors += result.errors();
            }
            return errors;
        } finally {
            loads.forEach(Load::close);
        }
    }

    private static List<Long> queriesAfter(Duration time, Field field) {
        Pause.until(Interruption::requested, time);
        Field.stopIfInterrupted();
        return ENTRANTS.stream().map(entrant -> entrant.queries(field)).toList();
    }
}
