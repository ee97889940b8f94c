package io.cachelab.loadgen.report;

import static java.util.Objects.requireNonNull;

import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.results.Results;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tools/lab report}. */
@Command(name = "report", description = "Draws report.html again, beside a results.json.")
public final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A results.json.")
    private Path file;

    @Override
    public Integer call() {
        Path folder = requireNonNull(file.toAbsolutePath().resolve("..").normalize());
        Report.draw(Results.read(file), folder);
        Progress.say("Wrote " + folder.resolve("report.html"));
        return 0;
    }
}
