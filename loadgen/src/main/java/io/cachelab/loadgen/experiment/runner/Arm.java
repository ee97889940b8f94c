package io.cachelab.loadgen.experiment.runner;

import io.cachelab.loadgen.findings.Measurement;
import java.time.Duration;
import java.util.function.Function;

/**
 * One set-up to measure. It starts from an empty Redis, zeroed counters and the lessons' database.
 *
 * @param expected about how long it takes, for the time left
 */
public record Arm(String name, Duration expected, Function<LabRig, Measurement> measure) {}
