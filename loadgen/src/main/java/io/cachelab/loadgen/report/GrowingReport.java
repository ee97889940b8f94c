package io.cachelab.loadgen.report;

import io.cachelab.loadgen.results.Claim;
import io.cachelab.loadgen.results.Results;
import io.cachelab.loadgen.results.Section;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** A report that is saved after each section, so that a run which ends early keeps what it finished. */
public final class GrowingReport {
    private final Path folder;
    private final int planned;
    private final InstantSource clock;
    private final List<Section> done = new ArrayList<>();

    /**
     * Refuses a folder that cannot be written to. Until {@code planned} sections are in, the run counts as interrupted.
     */
    public GrowingReport(Path folder, int planned, InstantSource clock) {
        Report.prepare(folder);
        this.folder = folder;
        this.planned = planned;
        this.clock = clock;
    }

    /** Returns what was saved. */
    public Results add(Section section) {
        done.add(section);
        Results results = Results.of(done, done.size() < planned, clock);
        Report.save(results, folder);
        return results;
    }

    public boolean isEmpty() {
        return done.isEmpty();
    }

    public Path page() {
        return folder.resolve("report.html");
    }

    public boolean failsTheRun() {
        return done.stream().flatMap(section -> section.claims().stream()).anyMatch(Claim::failsTheRun);
    }
}
