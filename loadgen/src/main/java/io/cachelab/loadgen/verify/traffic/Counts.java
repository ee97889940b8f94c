package io.cachelab.loadgen.verify.traffic;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What ended during one phase of a run. Reads and writes are those that succeeded. */
public record Counts(
        long reads, long hits, long writes, long staleReads, long brokenPromises, long failedReads, long failedWrites) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);
    static final Counts WRITE = new Counts(0, 0, 1, 0, 0, 0, 0);
    static final Counts FAILED_READ = new Counts(0, 0, 0, 0, 0, 1, 0);
    static final Counts FAILED_WRITE = new Counts(0, 0, 0, 0, 0, 0, 1);

    static Counts read(boolean hit, boolean stale, boolean broken) {
        return new Counts(1, hit ? 1 : 0, 0, stale ? 1 : 0, broken ? 1 : 0, 0, 0);
    }

    public Counts plus(Counts more) {
        return new Counts(
                reads + more.reads,
                hits + more.hits,
                writes + more.writes,
                staleReads + more.staleReads,
                brokenPromises + more.brokenPromises,
                failedReads + more.failedReads,
                failedWrites + more.failedWrites);
    }

    @JsonProperty
    public double hitRatio() {
        return (double) hits / Math.max(1, reads);
    }
}
