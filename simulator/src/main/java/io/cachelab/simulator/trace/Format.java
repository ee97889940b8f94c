package io.cachelab.simulator.trace;

import java.io.IOException;

/** One kind of file, being read. */
interface Format {
    boolean next(Request request) throws IOException;

    Trace.Shape shape();
}
