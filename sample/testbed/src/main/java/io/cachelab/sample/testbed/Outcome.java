package io.cachelab.sample.testbed;

/**
 * What one step of a script did.
 *
 * @param ran whether the body of the annotated method ran: for a read, that it was a load
 * @param began on {@link System#nanoTime()}, which is one clock for all the processes of a machine
 */
public record Outcome(String step, String value, boolean ran, long began, long ended) {}
