package io.cachelab.simulator.trace;

import java.io.IOException;

/** One kind of file, being read. */
interface FormatReader {
    boolean next(TraceRequest request) throws IOException;

    Trace.Shape shape();
}
