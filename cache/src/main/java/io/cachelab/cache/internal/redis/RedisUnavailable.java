package io.cachelab.cache.internal.redis;

/** Redis cannot be used for this command. It has no stack trace, because in an outage every read meets one. */
public final class RedisUnavailable extends RuntimeException {
    public RedisUnavailable(String message) {
        super(message, null, false, false);
    }
}
