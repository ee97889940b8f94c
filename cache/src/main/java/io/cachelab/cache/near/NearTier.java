package io.cachelab.cache.near;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies of what Redis held, bounded in bytes. A copy remembers when its read was sent, and is dead once its key or
 * one of its tags has changed since. So a tag needs no index of its keys, and a reply that an invalidation overtook
 * is dead on arrival. One thread writes and any may read.
 */
public final class NearTier<T> {
    private static final int BYTES_PER_COPY = 256;
    private static final int BYTES_PER_TAG = 64;

    private record Copy<T>(T item, List<String> tagKeys, long readAt, int bytes) {}

    private final Cache<String, Copy<T>> copies;
    private final Changes changes;

    public NearTier(long maxBytes, Changes changes, Runnable onEviction) {
        this.changes = changes;
        this.copies = Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .<String, Copy<T>>weigher((key, copy) -> copy.bytes())
                .evictionListener((key, copy, cause) -> onEviction.run())
                .executor(Runnable::run)
                .build();
    }

    /** The key's live copy, if it carries all the tags asked for. */
    public @Nullable T get(String key, List<String> requiredTagKeys) {
        Copy<T> copy = copies.getIfPresent(key);
        return copy != null && isAlive(key, copy) && copy.tagKeys().containsAll(requiredTagKeys) ? copy.item() : null;
    }

    /** {@code readAt} is {@link Changes#now()} from before the read was sent. */
    public void put(String key, T item, int encodedBytes, List<String> tagKeys, long readAt) {
        // A decoded value is taken to be twice the size of its encoding.
        int bytes = BYTES_PER_COPY + 2 * (key.length() + encodedBytes);
        for (String tag : tagKeys) {
            bytes += BYTES_PER_TAG + 2 * tag.length();
        }
        Copy<T> copy = new Copy<>(item, tagKeys, readAt, bytes);
        if (isAlive(key, copy)) {
            copies.put(key, copy);
        }
    }

    private boolean isAlive(String key, Copy<T> copy) {
        for (String tag : copy.tagKeys()) {
            if (changes.since(copy.readAt(), tag)) {
                return false;
            }
        }
        return !changes.since(copy.readAt(), key);
    }

    /** Frees the memory of a copy that a change has killed. */
    public void discard(String key) {
        copies.invalidate(key);
    }

    public void discardAll() {
        copies.invalidateAll();
    }

    public long size() {
        return copies.estimatedSize();
    }
}
