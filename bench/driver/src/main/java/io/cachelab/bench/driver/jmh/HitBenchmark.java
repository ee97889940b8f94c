package io.cachelab.bench.driver.jmh;

import static java.util.Objects.requireNonNullElse;

import io.cachelab.bench.service.Item;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What the benchmarks share: the keys, the filling, and the check that only hits were measured. */
@State(Scope.Benchmark)
public abstract class HitBenchmark {
    static final int IN_FLIGHT = 64;
    static final int BATCH = 4096;
    static final Duration TTL = Duration.ofHours(1);
    static final String REDIS_URL = requireNonNullElse(System.getenv("REDIS_URL"), "redis://127.0.0.1:6379");

    private static final int COUNT = 10_000;

    @Param({"hot", "zipf"})
    public String keys = "hot";

    private final String[] sequence = new String[1 << 16];
    private final AtomicLong loads = new AtomicLong();
    private int position;

    abstract CompletionStage<?> read(String key);

    abstract void close();

    @Setup
    public void fill() {
        DiscreteSampler rank = RejectionInversionZipfSampler.of(
                RandomSource.XO_SHI_RO_256_PP.create(1L), keys.equals("hot") ? 1 : COUNT, 1);
        Arrays.setAll(sequence, ignored -> ("k" + (rank.sample() - 1)).intern());
        // The first pass loads, and the second brings the value into a near tier.
        for (int pass = 0; pass < 2; pass++) {
            Stream.of(sequence)
                    .distinct()
                    .forEach(key -> read(key).toCompletableFuture().join());
        }
        loads.set(0);
    }

    @TearDown
    public void requireOnlyHits() {
        close();
        if (loads.get() > 0) {
            throw new IllegalStateException(loads + " reads were misses");
        }
    }

    final String nextKey() {
        return sequence[position++ & (sequence.length - 1)];
    }

    final Item load(String key) {
        loads.incrementAndGet();
        return Item.of(key);
    }

    /** Makes {@link #BATCH} reads on an event loop, starting another whenever one ends. */
    final void inFlight(Context loop, Function<String, Uni<Item>> read) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        var reads = new Object() {
            private int started;
            private int ended;

            void start() {
                started++;
                read.apply(nextKey()).subscribe().with(item -> end(), done::completeExceptionally);
            }

            private void end() {
                if (++ended == BATCH) {
                    done.complete(null);
                } else if (started < BATCH) {
                    start();
                }
            }
        };
        loop.runOnContext(ignored -> IntStream.range(0, IN_FLIGHT).forEach(each -> reads.start()));
        done.join();
    }

    /** One event loop on the native transport, as in a replica. */
    static Vertx vertx() {
        return Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
    }
}
