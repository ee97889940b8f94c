package io.cachelab.loadgen.trace;

import static java.util.Objects.requireNonNull;

import io.cachelab.loadgen.cli.BadInput;
import io.cachelab.loadgen.cli.Terminal;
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

/** The one reader of users' traces. Every fault in a file ends as a {@link BadInput} that names the file. */
public final class TraceFile implements Trace {
    public static final String STANDARD_INPUT = "-";

    /** More unreadable lines than this, if they are also over a tenth of the file, mean it was misunderstood. */
    private static final int FEW_LINES = 10;

    private final String name;
    private final InputStream source;
    private final @Nullable UnaryOperator<String> keyRule;
    private final Skips skips = new Skips();
    private final Format format;
    private long requests;

    public static TraceFile open(String path, TraceOptions options, Needs needs) {
        if (path.equals(STANDARD_INPUT)) {
            return new TraceFile("standard input", System.in, options, needs);
        }
        try {
            return new TraceFile(Terminal.cut(path, 200), new FileInputStream(path), options, needs);
        } catch (FileNotFoundException e) {
            throw new BadInput("cannot open " + Terminal.cut(String.valueOf(e.getMessage()), 300));
        }
    }

    TraceFile(String name, InputStream source, TraceOptions options, Needs needs) {
        this.name = name;
        this.source = source;
        try {
            keyRule = options.keyRule().orElse(null);
            InputStream text = Unpacking.text(source);
            byte[] head = text.readNBytes(Sample.BYTES);
            InputStream whole = new SequenceInputStream(new ByteArrayInputStream(head), text);
            format = new Formats(new Sample(head), whole, options, needs, skips).choose();
        } catch (IOException | UncheckedIOException | BadInput e) {
            IOUtils.closeQuietly(source);
            throw refusal(name, e);
        }
    }

    @Override
    public boolean next(Request request) {
        try {
            if (!format.next(request)) {
                checkWhole();
                return false;
            }
        } catch (IOException | UncheckedIOException | BadInput e) {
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
    public Skips skips() {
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
            throw new BadInput("too little of it reads as " + shape().description() + ": " + skips.describe());
        }
        if (requests == 0) {
            throw new BadInput(sound > 0 ? "it holds no GET requests" : "it holds no requests below its header");
        }
    }

    private static BadInput refusal(String name, Exception fault) {
        Throwable cause =
                fault instanceof UncheckedIOException unchecked ? requireNonNull(unchecked.getCause()) : fault;
        String reason = cause instanceof EOFException ? "the gzip data is cut off" : cause.getMessage();
        return new BadInput(name + ": " + reason);
    }
}
