package io.cachelab.loadgen.load;

import io.cachelab.loadgen.cli.BadInput;
import java.io.FileNotFoundException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.HdrHistogram.HistogramLogWriter;

/** HdrHistogram's interval log, in microseconds. Percentiles cannot be averaged, but logs can be added. */
final class HistogramLog implements Consumer<Histogram>, AutoCloseable {
    private final HistogramLogWriter writer;
    private final InstantSource clock;
    private final ExecutorService disk = Executors.newSingleThreadExecutor();
    private long stepStart;

    HistogramLog(Path file, InstantSource clock, Duration warmup) {
        try {
            writer = new HistogramLogWriter(file.toFile());
        } catch (FileNotFoundException e) {
            throw new BadInput("--hdr-log cannot be written: " + e.getMessage());
        }
        this.clock = clock;
        stepStart = clock.millis() + warmup.toMillis();
        writer.outputLogFormatVersion();
        writer.outputLegend();
    }

    @Override
    public void accept(Histogram step) {
        Histogram copy = step.copy();
        double from = stepStart / 1e3;
        stepStart = clock.millis();
        double to = stepStart / 1e3;
        disk.execute(() -> writer.outputIntervalHistogram(from, to, copy, 1e3));
    }

    @Override
    public void close() {
        CompletableFuture.runAsync(writer::close, disk).join();
        disk.shutdown();
    }

    static Histogram merge(List<Path> files) {
        Histogram all = LatencySummary.histogram();
        for (Path file : files) {
            int steps = 0;
            try (HistogramLogReader reader = new HistogramLogReader(file.toFile())) {
                for (var step = reader.nextIntervalHistogram(); step != null; step = reader.nextIntervalHistogram()) {
                    all.add((Histogram) step);
                    steps++;
                }
                if (steps == 0 || reader.hasNext()) {
                    throw new BadInput(file + " is not a whole HdrHistogram log");
                }
            } catch (FileNotFoundException e) {
                throw new BadInput("Cannot read " + e.getMessage());
            } catch (RuntimeException e) {
                throw new BadInput(file + " is not a whole HdrHistogram log");
            }
        }
        return all;
    }
}
