package io.cachelab.quarkus.caller;

import org.jspecify.annotations.Nullable;

/** A load under way. Code inside it that asked the cache for the same key would wait for itself. */
public final class LoadFrame extends Frame {
    private final Invalidatable cache;
    private final String key;

    public LoadFrame(@Nullable Frame outer, Invalidatable cache, String key) {
        super(outer);
        this.cache = cache;
        this.key = key;
    }

    /** Whether the running code is part of a load of this key. */
    public static boolean isLoading(Invalidatable cache, String key) {
        for (Frame frame = current(); frame != null; frame = frame.outer()) {
            if (frame instanceof LoadFrame load && load.cache.equals(cache) && load.key.equals(key)) {
                return true;
            }
        }
        return false;
    }
}
