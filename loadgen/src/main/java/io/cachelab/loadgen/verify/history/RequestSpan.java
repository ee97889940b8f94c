package io.cachelab.loadgen.verify.history;

/** A request to one replica. Times are nanoseconds since the run began, taken before sending and after receiving. */
public record RequestSpan(String replica, long began, long ended) {}
