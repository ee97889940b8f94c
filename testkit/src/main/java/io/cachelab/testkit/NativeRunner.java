package io.cachelab.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a program of this machine in a scratch folder. */
final class NativeRunner implements Runner {
    private final Path folder;
    private final List<String> command;
    private final String stopSignal;
    private final Thread onExit = new Thread(this::stop);
    private volatile @Nullable Process process;

    NativeRunner(Path folder, List<String> command, String stopSignal) {
        this.folder = folder;
        this.command = command;
        this.stopSignal = stopSignal;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    static Path scratchFolder() {
        try {
            return Files.createTempDirectory("cachelab-test");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void start() {
        process = launch(command);
    }

    /** Runs another command to its end, in the same folder. */
    void run(List<String> other) {
        if (launch(other).onExit().join().exitValue() != 0) {
            throw new IllegalStateException(other + " failed:\n" + log());
        }
    }

    private Process launch(List<String> words) {
        try {
            return new ProcessBuilder(words)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(
                            folder.resolve("log").toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run " + words.get(0) + "; `tools/lab test` installs it", e);
        }
    }

    @Override
    public void signal(String name) {
        Process running = process;
        if (running != null && running.isAlive()) {
            launch(List.of("sh", "-c", "kill -" + name + " " + running.pid()))
                    .onExit()
                    .join();
        }
    }

    @Override
    public void setFrozen(boolean frozen) {
        String name = frozen ? "STOP" : "CONT";
        // The parent first, so that it starts no child that the list would miss.
        signal(name);
        String children = Stream.ofNullable(process)
                .flatMap(Process::descendants)
                .map(child -> " " + child.pid())
                .collect(Collectors.joining());
        launch(List.of("sh", "-c", "kill -" + name + children)).onExit().join();
    }

    @Override
    public void end(String signal) {
        Process running = process;
        if (running != null) {
            signal(signal);
            running.onExit().join();
        }
    }

    @Override
    public String log() {
        try {
            return Files.readString(folder.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onExit);
        stop();
    }

    private void stop() {
        end(stopSignal);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
