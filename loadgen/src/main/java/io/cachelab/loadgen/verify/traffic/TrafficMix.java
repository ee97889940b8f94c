package io.cachelab.loadgen.verify.traffic;

/**
 * What the traffic asks for.
 *
 * @param readers closed-loop readers at each replica
 * @param writeRate writes a second, over all replicas
 * @param lists whether a quarter of the reads are of lists, which are cached safely whatever the strategy
 */
public record TrafficMix(String strategy, int readers, double writeRate, boolean lists) {}
