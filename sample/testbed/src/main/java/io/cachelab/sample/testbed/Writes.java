package io.cachelab.sample.testbed;

import static io.cachelab.sample.testbed.Reads.TITLES;

import io.quarkus.cache.Cache;
import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheInvalidateAll;
import io.quarkus.cache.CacheKey;
import io.quarkus.cache.CacheName;
import io.quarkus.cache.CacheResult;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.LongStream;

/** Steps that invalidate titles. A step's gate stands inside its method, before the write. */
@Singleton
class Writes implements Steps.Source {
    private final Rows rows;
    private final Reads reads;
    private final Cache titles;

    Writes(Rows rows, Reads reads, @CacheName(TITLES) Cache titles) {
        this.rows = rows;
        this.reads = reads;
        this.titles = titles;
    }

    @Override
    public void addTo(Steps steps) {
        steps.action("invalidate", call -> invalidate(call.id()));
        steps.action(
                "invalidate-absent",
                call -> LongStream.rangeClosed(1, call.id()).forEach(n -> invalidate(-n)));
        steps.action("rename", call -> rename(call.id(), call));
        steps.action("rename-apart", call -> renameApart(call.id(), call));
        steps.action("rename-clearing", call -> renameClearing(call.id(), call));
        steps.action("rename-everywhere", call -> renameEverywhere(call.id(), call));
        steps.question("rename-reading", call -> renameReading(call.id(), call));
        steps.question("rename-caching", call -> renameCaching(call.id(), call));
        steps.question(
                "rename-multi",
                call -> renameAsMulti(call.id(), call).collect().last().await().indefinitely());
        steps.question("rename-cancelled", call -> cancelOnceBegun(renameAsStage(call.id(), call), call));
    }

    private static boolean cancelOnceBegun(CompletionStage<String> write, Call call) {
        call.awaitInside();
        return write.toCompletableFuture().cancel(true);
    }

    private void invalidate(long id) {
        titles.invalidate(id).await().indefinitely();
    }

    private String write(long id, Call call) {
        call.inside();
        rows.lock(id).title = call.text();
        return call.text();
    }

    @Transactional
    @CacheInvalidate(cacheName = TITLES)
    void rename(@CacheKey long id, Call call) {
        write(id, call);
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    @CacheInvalidate(cacheName = TITLES)
    void renameApart(@CacheKey long id, Call call) {
        write(id, call);
    }

    @Transactional
    @CacheInvalidateAll(cacheName = TITLES)
    void renameClearing(long id, Call call) {
        write(id, call);
    }

    @Transactional
    @CacheInvalidate(cacheName = TITLES)
    @CacheInvalidate(cacheName = "blurbs")
    @CacheInvalidate(cacheName = "optional")
    @CacheInvalidateAll(cacheName = "authors")
    void renameEverywhere(@CacheKey long id, Call call) {
        write(id, call);
    }

    @Transactional
    @CacheInvalidate(cacheName = TITLES)
    String renameReading(@CacheKey long id, Call call) {
        write(id, call);
        return reads.title(id, call);
    }

    @Transactional
    @CacheInvalidate(cacheName = TITLES)
    @CacheResult(cacheName = TITLES)
    String renameCaching(@CacheKey long id, Call call) {
        return write(id, call);
    }

    @CacheInvalidate(cacheName = TITLES)
    Multi<String> renameAsMulti(@CacheKey long id, Call call) {
        return Multi.createFrom()
                .item(() -> writeAndCommit(id, call))
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }

    @CacheInvalidate(cacheName = TITLES)
    CompletionStage<String> renameAsStage(@CacheKey long id, Call call) {
        return CompletableFuture.supplyAsync(() -> writeAndCommit(id, call), Infrastructure.getDefaultWorkerPool());
    }

    private String writeAndCommit(long id, Call call) {
        call.inside();
        rows.updateByJdbc(id, call.text());
        return call.text();
    }
}
