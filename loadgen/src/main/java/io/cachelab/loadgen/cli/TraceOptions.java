package io.cachelab.loadgen.cli;

import io.cachelab.simulator.trace.TraceSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a trace. */
public final class TraceOptions {
    @Option(
            names = "--format",
            paramLabel = "KIND",
            description = "auto (the default), keys (each whole line is a key) or log.")
    private TraceSettings.Kind format = TraceSettings.Kind.auto;

    @Option(names = "--key-column", paramLabel = "NAME|N", description = "A table's key column; N counts from 1.")
    private @Nullable String keyColumn;

    @Option(names = "--time-column", paramLabel = "NAME|N", description = "A table's column of ISO or epoch times.")
    private @Nullable String timeColumn;

    @Option(names = "--size-column", paramLabel = "NAME|N", description = "A table's column of sizes in bytes.")
    private @Nullable String sizeColumn;

    @Option(
            names = "--keep-params",
            split = ",",
            paramLabel = "NAME",
            description = "Keep only these query parameters in the key, in order of name. '' keeps none.")
    private @Nullable List<String> keep;

    @Option(
            names = "--drop-params",
            split = ",",
            paramLabel = "NAME",
            description = "Drop these query parameters from the key. 'utm_*' drops all that begin so.")
    private @Nullable List<String> drop;

    public TraceSettings settings() {
        return new TraceSettings(format, keyColumn, timeColumn, sizeColumn, keep, drop);
    }
}
