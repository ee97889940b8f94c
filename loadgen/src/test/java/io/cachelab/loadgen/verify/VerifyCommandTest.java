package io.cachelab.loadgen.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.loadgen.Called;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --strategy   | lru         | write-through
            --faults     | flush,flood | 'flood'
            --duration   | 0           | from 1
            --readers    | 0           | from 1
            --write-rate | NaN         | from 1
            """)
    void refusesBadInputBeforeItTouchesTheLab(String option, String value, String hint) {
        Called call = Called.with("verify", option, value);

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains(option, hint).hasLineCount(1);
    }
}
