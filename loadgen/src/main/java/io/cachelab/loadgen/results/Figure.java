package io.cachelab.loadgen.results;

import io.cachelab.loadgen.cli.Terminal;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One quantity over the repeats. {@code value} is the median of {@code runs}. */
public record Figure(double value, List<Double> runs) {
    public static Figure of(double... runs) {
        double[] sorted = DoubleStream.of(runs).sorted().toArray();
        return new Figure(
                (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2,
                DoubleStream.of(runs).boxed().toList());
    }

    /** Combines the two repeat by repeat. Runs of one repeat are neighbours in time, and share the machine's mood. */
    public Figure with(Figure other, DoubleBinaryOperator combine) {
        return of(IntStream.range(0, runs.size())
                .mapToDouble(i -> combine.applyAsDouble(runs.get(i), other.runs.get(i)))
                .toArray());
    }

    /** A divisor of zero counts as the smallest step of the clock, so that the ratio stays a number. */
    public Figure over(Figure divisor) {
        return with(divisor, (a, b) -> a / (b == 0 ? 0.001 : b));
    }

    /** The median, and the range if the repeats differ. */
    public String text(String unit) {
        String least = Terminal.number(Collections.min(runs));
        String most = Terminal.number(Collections.max(runs));
        return Terminal.number(value) + unit + (least.equals(most) ? "" : " (" + least + "-" + most + ")");
    }
}
