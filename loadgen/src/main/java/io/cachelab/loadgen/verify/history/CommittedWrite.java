package io.cachelab.loadgen.verify.history;

/** A write that is known to have committed. Unless it was acknowledged, its span ends when its commit was seen. */
public record CommittedWrite(RequestSpan span, ProductVersion product, boolean acknowledged) {}
