package io.cachelab.app.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SemaphoreTest {
    private final List<Integer> started = new ArrayList<>();
    private final Semaphore semaphore = new Semaphore(2, 3);

    private List<Boolean> arrive(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> semaphore.acquire(() -> started.add(id)))
                .toList();
    }

    @Test
    void admitsInOrderOfArrivalAndRefusesPastItsQueue() {
        assertThat(arrive(6)).containsExactly(true, true, true, true, true, false);
        assertThat(started).containsExactly(0, 1);

        semaphore.release();
        semaphore.release();
        assertThat(started).containsExactly(0, 1, 2, 3);
    }

    @Test
    void growsAtOnceAndShrinksAsTasksEnd() {
        arrive(5);
        semaphore.resize(3);
        assertThat(started).hasSize(3);

        semaphore.resize(1);
        semaphore.release();
        semaphore.release();
        assertThat(started).hasSize(3);
        semaphore.release();
        assertThat(started).hasSize(4);
    }

    @Test
    void aTaskThatGivesUpTakesNoTurn() {
        arrive(2);
        Runnable leaver = () -> started.add(-1);
        semaphore.acquire(leaver);
        semaphore.abandon(leaver);
        semaphore.release();

        assertThat(started).containsExactly(0, 1);
        assertThat(semaphore.active()).isEqualTo(1);
    }
}
