package io.cachelab.simulator.trace;

import static java.util.Objects.requireNonNull;

import io.cachelab.simulator.input.Excerpt;
import io.cachelab.simulator.input.UnusableInput;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The one reader of users' traces. Every fault in a file ends as {@link UnusableInput} that names the file. */
public final class TraceFile implements Trace {
    public static final String STANDARD_INPUT = "-";

    /** More unreadable lines than this, if they are also over a tenth of the file, mean it was misunderstood. */
    private static final int FEW_LINES = 10;

    private final String name;
    private final InputStream source;
    private final @Nullable UnaryOperator<String> keyRule;
    private final SkippedLines skips = new SkippedLines();
    private final FormatReader format;
    private long requests;

    public static TraceFile open(String path, TraceSettings settings, Needs needs) {
        if (path.equals(STANDARD_INPUT)) {
            return new TraceFile("standard input", System.in, settings, needs);
        }
        try {
            return new TraceFile(Excerpt.cut(path, 200), new FileInputStream(path), settings, needs);
        } catch (FileNotFoundException e) {
            throw new UnusableInput("cannot open " + Excerpt.cut(String.valueOf(e.getMessage()), 300));
        }
    }

    TraceFile(String name, InputStream source, TraceSettings settings, Needs needs) {
        this.name = name;
        this.source = source;
        try {
            keyRule = settings.keyRule().orElse(null);
            InputStream text = TextUnpacker.text(source);
            byte[] start = text.readNBytes(FileHead.BYTES);
            InputStream whole = new SequenceInputStream(new ByteArrayInputStream(start), text);
            format = new FormatDetector(new FileHead(start), whole, settings, needs, skips).choose();
        } catch (IOException | UncheckedIOException | UnusableInput e) {
            IOUtils.closeQuietly(source);
            throw refusal(name, e);
        }
    }

    @Override
    public boolean next(TraceRequest request) {
        try {
            if (!format.next(request)) {
                checkWhole();
                return false;
            }
        } catch (IOException | UncheckedIOException | UnusableInput e) {
            throw refusal(name, e);
        }
        if (keyRule != null) {
            request.setKey(keyRule.apply(request.rawKey()));
        }
        requests++;
        return true;
    }

    @Override
    public Shape shape() {
        return format.shape();
    }

    @Override
    public SkippedLines skips() {
        return skips;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(source);
    }

    private void checkWhole() {
        long unreadable = skips.unreadable();
        long sound = requests + skips.otherMethods();
        if (unreadable > 0 && (sound == 0 || (unreadable > FEW_LINES && unreadable * 9 > sound))) {
            throw new UnusableInput("too little of it reads as " + shape().description() + ": " + skips.describe());
        }
        if (requests == 0) {
            throw new UnusableInput(sound > 0 ? "it holds no GET requests" : "it holds no requests below its header");
        }
    }

    private static UnusableInput refusal(String name, Exception fault) {
        Throwable cause =
                fault instanceof UncheckedIOException unchecked ? requireNonNull(unchecked.getCause()) : fault;
        String reason = cause instanceof EOFException ? "the gzip data is cut off" : cause.getMessage();
        return new UnusableInput(name + ": " + reason);
    }
}
