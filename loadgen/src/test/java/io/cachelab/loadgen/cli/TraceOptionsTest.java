package io.cachelab.loadgen.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.simulator.trace.TraceSettings;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class TraceOptionsTest {
    @Test
    void eachOptionReachesItsSetting() {
        String line =
                "--format keys --key-column k --time-column t --size-column 3 --keep-params a,b --drop-params c*,d";

        assertThat(settings(line.split(" ")))
                .isEqualTo(new TraceSettings(
                        TraceSettings.Kind.keys, "k", "t", "3", List.of("a", "b"), List.of("c*", "d")));
    }

    @Test
    void keepingNoParameterIsNotTheSameAsNotSaying() {
        assertThat(settings("--keep-params", "").keep()).containsExactly("");
        assertThat(settings()).isEqualTo(new TraceSettings(TraceSettings.Kind.auto, null, null, null, null, null));
    }

    private static TraceSettings settings(String... args) {
        return CommandLine.populateCommand(new TraceOptions(), args).settings();
    }
}
