package io.cachelab.loadgen.experiment.runner;

import io.cachelab.loadgen.findings.Findings;
import io.cachelab.loadgen.lab.Lab;
import java.util.List;
import java.util.Optional;

/** A question, the arms that answer it, and how to read what they measured. */
public interface Experiment {
    String name();

    String question();

    List<Arm> arms(Pace pace);

    /** Fills in the answer, the table, the claims and the pictures. */
    void judge(Findings findings);

    /** Why it cannot run on this lab, if it cannot. */
    default Optional<String> obstacle(Lab lab) {
        return Optional.empty();
    }
}
