package io.cachelab.bench.driver.workload;

import static java.util.Objects.requireNonNull;

import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Figure;
import io.cachelab.loadgen.results.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What each contender scored, round by round. */
public final class Scores {
    /** A peer may be this much ahead before it counts as a loss. */
    public static final double LEVEL = 1 / 1.05;

    private final Map<String, Map<String, List<Double>>> byContender = new LinkedHashMap<>();

    public Scores(List<String> contenders) {
        contenders.forEach(contender -> byContender.put(contender, new HashMap<>()));
    }

    public void add(String contender, String column, double score) {
        columnsOf(contender)
                .computeIfAbsent(column, ignored -> new ArrayList<>())
                .add(score);
    }

    public Figure figure(String contender, String column) {
        return figure(requireNonNull(columnsOf(contender).get(column)));
    }

    /** Against whichever of the others did best in each round. */
    public Figure ratio(String column, String contender, String... others) {
        return figure(contender, column)
                .over(Stream.of(others)
                        .map(other -> figure(other, column))
                        .reduce((a, b) -> a.with(b, Math::max))
                        .orElseThrow());
    }

    /** A target. Missing it does not fail the run. */
    public static Claim target(String text, Figure ratio, double least) {
        return Claim.atLeast(text, ratio, least, "x").dependingOnTheMachine();
    }

    public Table table(Table.Column... columns) {
        List<Table.Row> rows = new ArrayList<>();
        byContender.forEach((contender, scores) -> {
            Map<String, Figure> figures = new TreeMap<>();
            scores.forEach((column, runs) -> figures.put(column, figure(runs)));
            rows.add(new Table.Row(contender, figures));
        });
        return new Table("", "Contender", List.of(columns), rows);
    }

    private Map<String, List<Double>> columnsOf(String contender) {
        return requireNonNull(byContender.get(contender), contender);
    }

    private static Figure figure(List<Double> runs) {
        return Figure.of(runs.stream().mapToDouble(Double::doubleValue).toArray());
    }
}
