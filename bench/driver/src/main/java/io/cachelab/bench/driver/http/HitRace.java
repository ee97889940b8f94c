package io.cachelab.bench.driver.http;

import static io.cachelab.bench.driver.race.Names.BARE;
import static io.cachelab.bench.driver.race.Names.CONSTANT;
import static io.cachelab.bench.driver.race.Names.NEAR;
import static io.cachelab.bench.driver.race.Names.REDISSON;
import static io.cachelab.bench.driver.race.Names.REDIS_CACHE;
import static io.cachelab.bench.driver.race.Names.REMOTE;
import static io.cachelab.bench.driver.race.Scores.target;

import io.cachelab.bench.driver.race.Field;
import io.cachelab.bench.driver.race.Race;
import io.cachelab.bench.driver.race.Scores;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.load.Result;
import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Figure;
import io.cachelab.loadgen.results.Section;
import io.cachelab.loadgen.results.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every request is a hit. The contenders take turns, straight at one replica and through nginx. */
public record HitRace(String name, Keys keys, int connections) implements Race {
    private static final String STRAIGHT = "straight";
    private static final String NGINX = "nginx";
    private static final List<Entrant> ENTRANTS = List.of(
            new Entrant(NEAR, "cachelab", "/cached/lasting"),
            new Entrant(REMOTE, "cachelab", "/cached/remote"),
            new Entrant(REDIS_CACHE, "redis-cache", "/cached/lasting"),
            new Entrant(REDISSON, "redisson", "/cached/map/lasting"),
            new Entrant(CONSTANT, "service", "/cached/constant"),
            new Entrant(BARE, "service", "/cached/bare"));

    @Override
    public String question() {
        return "How many hits a second, with %s, on %,d connections?".formatted(keys.description, connections);
    }

    @Override
    public Section run(Field field) {
        ENTRANTS.forEach(entrant -> prepare(field, entrant));
        Scores scores = new Scores(Entrant.names(ENTRANTS));
        long errors = 0;
        List<String> notes = new ArrayList<>();
        for (int round = 0; round < field.rounds(); round++) {
            for (String route : List.of(STRAIGHT, NGINX)) {
                for (Entrant entrant : field.order(ENTRANTS, round)) {
                    Progress.show("%s, round %d, %s: %s".formatted(name, round + 1, route, entrant.name()));
                    long before = entrant.queries(field);
                    Result result = measure(field, entrant, route, round);
                    scores.add(entrant.name(), route, result.throughputRps());
                    errors += result.errors();
                    long queries = entrant.queries(field) - before;
                    if (queries > 0) {
                        notes.add("%s made %d queries in round %d, %s."
                                .formatted(entrant.name(), queries, round + 1, route));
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

    private void prepare(Field field, Entrant entrant) {
        entrant.requireRightAnswer(field, keys.first);
        if (keys == Keys.ZIPF || !field.quick()) {
            field.once("fill " + entrant.name(), () -> Preparation.fill(field, entrant));
        }
        if (!field.quick()) {
            field.once("warm " + entrant.name(), () -> Preparation.warm(field, entrant));
        }
    }

    private Result measure(Field field, Entrant entrant, String route, int round) {
        String url = route.equals(NGINX)
                ? entrant.throughNginx(field)
                : entrant.straight(field).get(0);
        return Preparation.run(
                keys.plan(url, connections, field.seconds(2), round).withWarmup(field.seconds(0.5)));
    }

    private List<Claim> targets(Scores scores) {
        List<Claim> claims = new ArrayList<>();
        if (keys == Keys.HOT && connections == 32) {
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
