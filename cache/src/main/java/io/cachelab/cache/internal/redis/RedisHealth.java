package io.cachelab.cache.internal.redis;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Tells the log and the health check what is wrong, without a line for each failed read. */
public final class RedisHealth {
    private static final Logger LOG = Logger.getLogger("io.cachelab.cache");
    private static final long RECENT_NANOS = Duration.ofSeconds(10).toNanos();

    private record Refusal(String message, long at) {}

    private final RedisUrl url;
    private final LongSupplier nanos;
    private volatile @Nullable String outage;
    private volatile @Nullable Refusal refusal;
    private String logged = "";
    private long outageLoggedAt;

    public RedisHealth(RedisUrl url, LongSupplier nanos) {
        this.url = url;
        this.nanos = nanos;
    }

    void unreachable(String address, String cause) {
        String message = url.withoutPassword("Redis at " + address + " cannot be used: " + cause);
        long now = nanos.getAsLong();
        if (outage == null || (!message.equals(logged) && now - outageLoggedAt > RECENT_NANOS)) {
            LOG.warnf("%s. Reads go to the database until it can.", message);
            logged = message;
            outageLoggedAt = now;
        }
        outage = message;
    }

    void reachable() {
        if (outage != null) {
            LOG.infof("Redis at %s is in use again.", url);
        }
        outage = null;
    }

    /** One operation failed although Redis answers, for instance for want of memory or of a permission. */
    public void refused(String cause) {
        if (recentRefusal().isEmpty()) {
            String message = url.withoutPassword(cause);
            refusal = new Refusal(message, nanos.getAsLong());
            LOG.warn(message);
        }
    }

    /** Safe to call from any thread. */
    public Optional<String> current() {
        return Optional.ofNullable(outage).or(this::recentRefusal);
    }

    private Optional<String> recentRefusal() {
        return Optional.ofNullable(refusal)
                .filter(last -> nanos.getAsLong() - last.at() < RECENT_NANOS)
                .map(Refusal::message);
    }
}
