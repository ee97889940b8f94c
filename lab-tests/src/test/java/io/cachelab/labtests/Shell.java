package io.cachelab.labtests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.loadgen.cli.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A command under way, with its output going to files. */
record Shell(Process process, Path out, Path err) {
    /** How a command ended. */
    record Outcome(int status, String out, String err) {
        JsonNode json() {
            try {
                return Json.MAPPER.readTree(out);
            } catch (JsonProcessingException e) {
                throw new AssertionError("Not JSON: " + this, e);
            }
        }

        Outcome succeeded() {
            assertThat(status).as("%s", this).isZero();
            return this;
        }
    }

    static Shell start(Map<String, String> environment, List<String> command) {
        try {
            Path out = Files.createTempFile("cachelab", ".out");
            Path err = Files.createTempFile("cachelab", ".err");
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
            builder.environment().putAll(environment);
            return new Shell(builder.start(), out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void signal(String name, long pid) {
        start(Map.of(), List.of("sh", "-c", "kill -" + name + " " + pid))
                .finish()
                .succeeded();
    }

    Outcome finish() {
        int status = process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
        try {
            Outcome outcome = new Outcome(status, Files.readString(out), Files.readString(err));
            Files.delete(out);
            Files.delete(err);
            return outcome;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
