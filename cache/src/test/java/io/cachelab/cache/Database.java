package io.cachelab.cache;

import io.smallrye.mutiny.Uni;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A source that counts its queries. A query reads its row at once, and the test decides when it answers. */
final class Database {
    private final Map<String, String> rows = new ConcurrentHashMap<>();
    private final AtomicInteger queries = new AtomicInteger();
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    void write(String key, String value) {
        rows.put(key, value);
    }

    Loader<String> loader(String key) {
        return () -> query(key);
    }

    Uni<String> query(String key) {
        String row = rows.get(key);
        CompletableFuture<String> answer = gate.thenApply(ignored -> row);
        queries.incrementAndGet();
        return Uni.createFrom().completionStage(answer);
    }

    int queries() {
        return queries.get();
    }

    /** Queries from now on answer when the returned future completes. */
    CompletableFuture<Void> holdAnswers() {
        gate = new CompletableFuture<>();
        return gate;
    }

    void fail() {
        gate = CompletableFuture.failedFuture(new IllegalStateException("the database is down"));
    }

    /** New queries answer at once again. Those that are held stay held. */
    void answerAtOnce() {
        gate = CompletableFuture.completedFuture(null);
    }
}
