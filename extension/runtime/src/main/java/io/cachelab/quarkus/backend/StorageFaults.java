package io.cachelab.quarkus.backend;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cachelab.quarkus.caller.Ticker;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The keys of one cache whose latest result could not be stored, and why. */
final class StorageFaults {
    private static final Logger LOG = Logger.getLogger("io.cachelab.quarkus");
    private static final int MAX_KEYS = 1000;
    private static final int MAX_REASONS = 5;
    private static final Duration REMINDER = Duration.ofMinutes(10);

    private final String cacheName;
    private final Cache<String, String> byKey =
            Caffeine.newBuilder().maximumSize(MAX_KEYS).executor(Runnable::run).build();
    private final Cache<String, Boolean> logged;

    StorageFaults(String cacheName, Ticker ticker) {
        this.cacheName = cacheName;
        this.logged = Caffeine.newBuilder()
                .expireAfterWrite(REMINDER)
                .ticker(ticker::nanos)
                .executor(Runnable::run)
                .build();
    }

    /** A null {@code fault} says that the key's result can be stored. */
    void record(String key, @Nullable String fault) {
        if (fault == null) {
            byKey.invalidate(key);
            return;
        }
        byKey.put(key, fault);
        logged.cleanUp();
        if (logged.estimatedSize() < MAX_REASONS && logged.asMap().putIfAbsent(fault, true) == null) {
            LOG.warnf("The cache '%s' cannot store a result, so its method runs for every call: %s", cacheName, fault);
        }
    }

    boolean has(String key) {
        return byKey.getIfPresent(key) != null;
    }

    Optional<String> summary() {
        String reasons = byKey.asMap().values().stream()
                .distinct()
                .sorted()
                .limit(MAX_REASONS)
                .collect(Collectors.joining("; "));
        return reasons.isEmpty() ? Optional.empty() : Optional.of(reasons);
    }
}
