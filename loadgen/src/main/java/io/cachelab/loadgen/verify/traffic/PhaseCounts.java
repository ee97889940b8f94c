package io.cachelab.loadgen.verify.traffic;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What ended during one phase of a run. Reads and writes are those that succeeded. */
public record PhaseCounts(
        long reads, long hits, long writes, long staleReads, long brokenPromises, long failedReads, long failedWrites) {
    public static final PhaseCounts NONE = new PhaseCounts(0, 0, 0, 0, 0, 0, 0);
    static final PhaseCounts WRITE = new PhaseCounts(0, 0, 1, 0, 0, 0, 0);
    static final PhaseCounts FAILED_READ = new PhaseCounts(0, 0, 0, 0, 0, 1, 0);
    static final PhaseCounts FAILED_WRITE = new PhaseCounts(0, 0, 0, 0, 0, 0, 1);

    static PhaseCounts read(boolean hit, boolean stale, boolean broken) {
        return new PhaseCounts(1, hit ? 1 : 0, 0, stale ? 1 : 0, broken ? 1 : 0, 0, 0);
    }

    public PhaseCounts plus(PhaseCounts more) {
        return new PhaseCounts(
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
