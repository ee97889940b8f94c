package io.cachelab.loadgen.results;

import java.util.ArrayList;
import java.util.List;

/** A picture, as its data. */
public record Chart(String title, Kind kind, Axis x, Axis y, List<Series> series) {
    /** How the series are drawn. */
    public enum Kind {
        LINES,
        /** Lines with each point marked. */
        POINTS,
        /** Lines whose x is the number of nines in a percentile, with the maximum last. */
        PERCENTILES,
        /** One bar a series, as long as its first y. */
        BARS
    }

    /** A logarithmic axis leaves out what is not above zero. */
    public record Axis(String label, boolean log) {
        public static Axis linear(String label) {
            return new Axis(label, false);
        }

        public static Axis logarithmic(String label) {
            return new Axis(label, true);
        }
    }

    /** Points in order of x. */
    public record Series(String name, List<Double> x, List<Double> y) {
        public static Series empty(String name) {
            return new Series(name, new ArrayList<>(), new ArrayList<>());
        }

        public Series add(double atX, double atY) {
            x.add(atX);
            y.add(atY);
            return this;
        }

        public Series named(String other) {
            return new Series(other, x, y);
        }
    }
}
