package io.cachelab.bench.driver.http;

import static io.cachelab.bench.driver.workload.ContenderNames.BARE;
import static io.cachelab.bench.driver.workload.ContenderNames.CONSTANT;
import static io.cachelab.bench.driver.workload.ContenderNames.NEAR;
import static io.cachelab.bench.driver.workload.ContenderNames.REDISSON;
import static io.cachelab.bench.driver.workload.ContenderNames.REDIS_CACHE;
import static io.cachelab.bench.driver.workload.ContenderNames.REMOTE;
import static io.cachelab.bench.driver.workload.Scores.target;

import io.cachelab.bench.driver.workload.BenchRun;
import io.cachelab.bench.driver.workload.Scores;
import io.cachelab.bench.driver.workload.Workload;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.load.LoadResult;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Figure;
import io.cachelab.loadgen.results.Section;
import io.cachelab.loadgen.results.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every request is a hit. The contenders take turns, straight at one replica and through nginx. */
public record HitWorkload(String name, KeyPattern keys, int connections) implements Workload {
    private static final String STRAIGHT = "straight";
    private static final String NGINX = "nginx";
    private static final List<HttpContender> CONTENDERS = List.of(
            new HttpContender(NEAR, "cachelab", "/cached/lasting"),
            new HttpContender(REMOTE, "cachelab", "/cached/remote"),
            new HttpContender(REDIS_CACHE, "redis-cache", "/cached/lasting"),
            new HttpContender(REDISSON, "redisson", "/cached/map/lasting"),
            new HttpContender(CONSTANT, "service", "/cached/constant"),
            new HttpContender(BARE, "service", "/cached/bare"));

    @Override
    public String question() {
        return "How many hits a second, with %s, on %,d connections?".formatted(keys.description, connections);
    }

    @Override
    public Section run(BenchRun bench) {
        CONTENDERS.forEach(contender -> prepare(bench, contender));
        Scores scores = new Scores(HttpContender.names(CONTENDERS));
        long errors = 0;
        List<String> notes = new ArrayList<>();
        for (int round = 0; round < bench.rounds(); round++) {
            for (String route : List.of(STRAIGHT, NGINX)) {
                for (HttpContender contender : bench.order(CONTENDERS, round)) {
                    Progress.show("%s, round %d, %s: %s".formatted(name, round + 1, route, contender.name()));
                    long before = contender.queries(bench);
                    LoadResult result = measure(bench, contender, route, round);
                    scores.add(contender.name(), route, result.throughputRps());
                    errors += result.errors();
                    long queries = contender.queries(bench) - before;
                    if (queries > 0) {
                        notes.add("%s made %d queries in round %d, %s."
                                .formatted(contender.name(), queries, round + 1, route));
                    }
                }
            }
        }
        List<Claim> claims = targets(scores);
        claims.add(Claim.never("No request fails", Figure.of((double) errors)));
        return new Section(
                name,
                question(),
                "Straight at a replica, cachelab has %s the rate of quarkus-redis-cache and %s Redisson's."
                        .formatted(
                                scores.ratio(STRAIGHT, NEAR, REDIS_CACHE).text("x"),
                                scores.ratio(STRAIGHT, NEAR, REDISSON).text("x")),
                Map.of("keys", keys.description, "connections", Integer.toString(connections)),
                List.of(scores.table(
                        new Table.Column(STRAIGHT, "Straight, req/s"),
                        new Table.Column(NGINX, "Through nginx, req/s"))),
                claims,
                List.of(),
                notes);
    }

    private void prepare(BenchRun bench, HttpContender contender) {
        contender.requireRightAnswer(bench, keys.first);
        if (keys == KeyPattern.ZIPF || !bench.quick()) {
            bench.once("fill " + contender.name(), () -> ContenderWarmup.fill(bench, contender));
        }
        if (!bench.quick()) {
            bench.once("warm " + contender.name(), () -> ContenderWarmup.warm(bench, contender));
        }
    }

    private LoadResult measure(BenchRun bench, HttpContender contender, String route, int round) {
        String url = route.equals(NGINX)
                ? contender.throughNginx(bench)
                : contender.straight(bench).get(0);
        return ContenderWarmup.run(
                keys.plan(url, connections, bench.seconds(2), round).withWarmup(bench.seconds(0.5)));
    }

    private List<Claim> targets(Scores scores) {
        List<Claim> claims = new ArrayList<>();
        if (keys == KeyPattern.HOT && connections == 32) {
            claims.add(target("Straight, 2x quarkus-redis-cache", scores.ratio(STRAIGHT, NEAR, REDIS_CACHE), 2));
            claims.add(target("Straight, level with Redisson", scores.ratio(STRAIGHT, NEAR, REDISSON), 1));
            claims.add(target("Straight, 0.9x the constant reply", scores.ratio(STRAIGHT, NEAR, CONSTANT), 0.9));
            claims.add(target("Straight, 0.9x the constant with no Uni", scores.ratio(STRAIGHT, NEAR, BARE), 0.9));
            claims.add(target(
                    "Straight, Redis alone, 1.5x quarkus-redis-cache",
                    scores.ratio(STRAIGHT, REMOTE, REDIS_CACHE),
                    1.5));
            claims.add(target("Through nginx, 0.9x the constant reply", scores.ratio(NGINX, NEAR, CONSTANT), 0.9));
            claims.add(target("Through nginx, 2x quarkus-redis-cache", scores.ratio(NGINX, NEAR, REDIS_CACHE), 2));
        }
        claims.add(target(
                "Straight, no peer is 5% ahead", scores.ratio(STRAIGHT, NEAR, REDIS_CACHE, REDISSON), Scores.LEVEL));
        claims.add(target(
                "Through nginx, no peer is 5% ahead", scores.ratio(NGINX, NEAR, REDIS_CACHE, REDISSON), Scores.LEVEL));
        return claims;
    }
}
