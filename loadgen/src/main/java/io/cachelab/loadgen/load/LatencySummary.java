package io.cachelab.loadgen.load;

import io.cachelab.loadgen.cli.Terminal;
import java.util.stream.DoubleStream;
import org.HdrHistogram.Histogram;

/** Milliseconds, to three significant digits. All are 0 if there was no request of the kind. */
public record LatencySummary(double min, double mean, double p50, double p95, double p99, double p999, double max) {
    static Histogram histogram() {
        return new Histogram(3);
    }

    /** The histogram is in microseconds. */
    static LatencySummary of(Histogram micros) {
        return new LatencySummary(
                micros.getTotalCount() == 0 ? 0 : micros.getMinValue() / 1e3,
                Math.round(micros.getMean()) / 1e3,
                at(micros, 50),
                at(micros, 95),
                at(micros, 99),
                at(micros, 99.9),
                at(micros, 100));
    }

    static double at(Histogram micros, double percentile) {
        return micros.getValueAtPercentile(percentile) / 1e3;
    }

    @Override
    public String toString() {
        return "min %s  mean %s  p50 %s  p95 %s  p99 %s  p99.9 %s  max %s"
                .formatted(DoubleStream.of(min, mean, p50, p95, p99, p999, max)
                        .mapToObj(Terminal::number)
                        .toArray());
    }
}
