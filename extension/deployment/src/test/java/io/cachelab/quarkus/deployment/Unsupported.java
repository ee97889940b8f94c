package io.cachelab.quarkus.deployment;

import io.quarkus.cache.Cache;
import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheInvalidateAll;
import io.quarkus.cache.CacheName;
import io.quarkus.cache.CacheResult;
import io.quarkus.cache.CachedResults;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.operators.AbstractMulti;
import io.smallrye.mutiny.operators.AbstractUni;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import kotlin.coroutines.Continuation;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;

/** Code for the build to judge. None of it runs. */
final class Unsupported {
    private Unsupported() {}

    abstract static class Refused {
        /** What Kotlin compiles a suspend function to. */
        @CacheResult(cacheName = "ours")
        abstract Object suspends(String key, Continuation<String> rest);

        @CacheEvict("ours")
        abstract Object suspendsInSpring(String key, Continuation<String> rest);

        @CacheInvalidate(cacheName = "ours")
        abstract kotlinx.coroutines.flow.StateFlow<String> flow(String key);

        @CacheResult(cacheName = "moved")
        abstract Multi<String> multi(String key);

        @Cacheable(cacheNames = "ours")
        abstract Multi<String> multiInSpring(String key);

        @CacheInvalidateAll(cacheName = "ours")
        abstract AbstractMulti<String> subtypeOfMulti();

        @CacheResult(cacheName = "ours")
        abstract AbstractUni<String> subtypeOfUni(String key);

        @CacheInvalidate(cacheName = "local")
        @CacheInvalidate(cacheName = "ours")
        abstract Flow.Publisher<String> publisher(String key);

        @CacheResult(cacheName = "ours")
        abstract io.vertx.core.Future<String> vertxFuture(String key);

        @CachePut("ours")
        abstract Future<String> future(String key);

        @CacheInvalidateAll(cacheName = "ours")
        @CacheInvalidateAll(cacheName = "local")
        abstract <T extends ForkJoinTask<String>> T boundedByAFuture();
    }

    abstract static class RefusedWithHibernateReactive {
        @CacheName("ours")
        Cache field;

        abstract void parameter(@CacheName("ours") Cache cache);

        @CacheResult(cacheName = "ours")
        abstract Uni<String> uni(String key);

        @CacheResult(cacheName = "ours")
        abstract CompletableFuture<String> completable(String key);

        @Cacheable("ours")
        abstract CompletionStage<String> stageInSpring(String key);
    }

    abstract static class Accepted {
        @CacheName("local")
        Cache local;

        @CacheResult(cacheName = "ours")
        abstract List<Future<String>> blocking(String key);

        @CacheResult(cacheName = "ours")
        abstract int[] array(String key);

        @CacheInvalidate(cacheName = "ours")
        abstract Multi<String> multiWrite(String key);

        @CacheEvict(value = "ours", allEntries = true)
        abstract Uni<Void> uniWrite();

        @CacheResult(cacheName = "local")
        abstract Object localSuspends(String key, Continuation<String> rest);

        @CacheResult(cacheName = "local")
        abstract Uni<String> localUni(String key);

        @Cacheable("local")
        abstract Future<String> localFuture(String key);
    }

    interface AcceptedApi {
        @CacheResult(cacheName = "ours")
        Uni<String> inherited(String key);
    }

    @RegisterRestClient
    interface AcceptedClient extends AcceptedApi {
        @CacheResult(cacheName = "ours")
        Uni<String> remote(String key);
    }

    @Dependent
    static class Feed {
        Multi<String> items() {
            return Multi.createFrom().empty();
        }
    }

    @Singleton
    static class Reader {
        @Inject
        @CachedResults(cacheName = "ours")
        Feed feed;
    }
}
