package io.cachelab.app.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.app.database.SlowDatabase;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

@QuarkusTest
class QueueTest extends OnRealShop {
    @Inject
    SlowDatabase database;

    /** A timeout ends the caller's Uni in the same way. A write that ran after it could overwrite a later one. */
    @Test
    void aQueryWhoseCallerIsGoneNeverRuns() {
        database("{\"maxConcurrency\":1}");
        CompletableFuture<String> holder = new CompletableFuture<>();
        AtomicBoolean ran = new AtomicBoolean();
        var first =
                database.query(() -> Uni.createFrom().completionStage(holder)).subscribeAsCompletionStage();
        Cancellable second = database.query(() -> Uni.createFrom().item(ran.getAndSet(true)))
                .subscribe()
                .with(item -> {});
        eventually(() -> assertThat(database.queued()).isOne());

        second.cancel();
        holder.complete("done");
        first.join();

        assertThat(database.queued()).isZero();
        assertThat(ran).isFalse();
    }
}
