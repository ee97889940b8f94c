package io.cachelab.bench.driver.http;

import static io.cachelab.bench.driver.workload.ContenderNames.NEAR;
import static io.cachelab.bench.driver.workload.ContenderNames.REDISSON;
import static io.cachelab.bench.driver.workload.ContenderNames.REDIS_CACHE;
import static io.cachelab.loadgen.results.Claim.target;

import io.cachelab.bench.driver.workload.BenchRun;
import io.cachelab.bench.driver.workload.Workload;
import io.cachelab.loadgen.cli.Interruption;
import io.cachelab.loadgen.cli.Pause;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.findings.Findings;
import io.cachelab.loadgen.load.Load;
import io.cachelab.loadgen.load.LoadResult;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Figure;
import io.cachelab.loadgen.results.Section;
import io.cachelab.loadgen.results.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The database sets the pace and the processors idle, so the contenders run at the same time, each on its own. */
public record ExpiryWorkload(String name, int connections) implements Workload {
    private static final Table.Column RATE = new Table.Column("rate", "Req/s");
    private static final Table.Column QUERY_RATE = new Table.Column("queryRate", "Queries/s");
    private static final Table.Column QUERIES = new Table.Column("queriesPerThousand", "Queries per 1,000 requests");
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<HttpContender> CONTENDERS = List.of(
            new HttpContender(NEAR, "cachelab", "/cached/expiring"),
            new HttpContender(REDIS_CACHE, "redis-cache", "/cached/expiring"),
            new HttpContender(REDISSON, "redisson", "/cached/map/expiring"));

    @Override
    public String question() {
        return "How many requests a second through nginx, with Zipf keys, a TTL of 1 s and a pool of 2, on %,d connections?"
                .formatted(connections);
    }

    @Override
    public Section run(BenchRun bench) {
        CONTENDERS.forEach(contender -> contender.requireRightAnswers(bench, KeyPattern.ZIPF.first));
        Findings found = Findings.blank(HttpContender.names(CONTENDERS), bench.rounds());
        long errors = 0;
        for (int round = 0; round < bench.rounds(); round++) {
            Progress.show(name + ", round " + (round + 1));
            errors += round(bench, round, found);
        }
        Figure ahead = found.ratio(RATE, NEAR, REDIS_CACHE, REDISSON);
        Figure saved = found.ratio(QUERIES, REDIS_CACHE, NEAR).with(found.ratio(QUERIES, REDISSON, NEAR), Math::min);
        found.answerWithRatios(
                "cachelab has %s the rate of quarkus-redis-cache and %s Redisson's.",
                found.ratio(RATE, NEAR, REDIS_CACHE), found.ratio(RATE, NEAR, REDISSON));
        found.setting("keys", KeyPattern.ZIPF.description);
        found.setting("connections", Integer.toString(connections));
        found.table("Contender", RATE, QUERY_RATE, QUERIES);
        found.claim(target("2x the best peer", ahead, 2));
        found.claim(target("Each peer makes more queries a request", saved, 1));
        found.claim(target("No peer is 5% ahead", ahead, LEVEL));
        found.claim(Claim.never("No request fails", Figure.of((double) errors)));
        return found.section(name, question());
    }

    /** Returns the number of requests that failed. */
    private long round(BenchRun bench, int round, Findings found) {
        // Long enough for the first queue, which is of nothing but misses, to have been served.
        Duration warmup = bench.seconds(3 + connections / 100.0);
        Duration measured = bench.seconds(10 + connections / 100.0);
        List<Load> loads = new ArrayList<>();
        try {
            for (HttpContender contender : CONTENDERS) {
                loads.add(new Load(KeyPattern.ZIPF
                        .plan(contender.throughNginx(bench), connections, measured, round)
                        .withWarmup(warmup)
                        .withTimeout(PATIENCE, 0)));
            }
            List<Long> before = queriesAfter(warmup, bench);
            List<Long> after = queriesAfter(measured, bench);
            long errors = 0;
            for (int i = 0; i < CONTENDERS.size(); i++) {
                LoadResult result = loads.get(i).await(BenchRun::stopIfInterrupted);
                double queryRate = 1000.0 * (after.get(i) - before.get(i)) / measured.toMillis();
                found.measurement(CONTENDERS.get(i).name(), round)
                        .with(RATE, result.throughputRps())
                        .with(QUERY_RATE, queryRate)
                        .with(QUERIES, 1000 * queryRate / Math.max(1, result.throughputRps()));
                errors += result.errors();
            }
            return errors;
        } finally {
            loads.forEach(Load::close);
        }
    }

    private static List<Long> queriesAfter(Duration time, BenchRun bench) {
        Pause.until(Interruption::requested, time);
        BenchRun.stopIfInterrupted();
        return CONTENDERS.stream().map(contender -> contender.queries(bench)).toList();
    }
}
