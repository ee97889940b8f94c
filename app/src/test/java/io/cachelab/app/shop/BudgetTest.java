package io.cachelab.app.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachelab.app.database.SlowDatabase;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BudgetTest extends OnRealShop {
    @Inject
    SlowDatabase slowDatabase;

    @Test
    void theLabAndTheShopShareOneBudgetAndSmallHitsNeedNone() {
        String product = "/products/" + newProduct();
        String hot = "/cached?key=budget&near=true&flight=cluster";
        warm(product, hot);
        database("{\"maxConcurrency\":1}");
        CompletableFuture<String> holder = new CompletableFuture<>();
        slowDatabase.query(() -> Uni.createFrom().completionStage(holder)).subscribeAsCompletionStage();
        List<CompletableFuture<Reply>> large = atOnce(16, i -> start("GET", "/uncached?size=1048576", ""));
        try {
            eventually(() -> assertThat(stat("dbQueueDepth")).isEqualTo(16));

            assertThat(List.of(reprice(product, 7), get("/uncached?size=1")))
                    .allMatch(reply ->
                            reply.status() == 503 && reply.text("detail").contains("16 MiB"));
            assertThat(List.of(get(product), get(hot))).allMatch(reply -> reply.status() == 200);
        } finally {
            holder.complete("done");
        }
        assertThat(replies(large)).allMatch(reply -> reply.status() == 200);
        eventually(() -> assertThat(stat("inFlight")).isZero());
        assertThat(reprice(product, 7).number("version")).isEqualTo(2);
    }
}
