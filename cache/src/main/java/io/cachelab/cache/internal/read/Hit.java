package io.cachelab.cache.internal.read;

import io.cachelab.cache.Count;
import io.cachelab.cache.internal.entry.Value;
import java.util.List;

/** A valid value, fresh or not at the time {@code foundAt}, with what the near tier needs to keep it. */
record Hit<V>(Value<V> value, long foundAt, int encodedBytes, List<String> tagKeys, long readAt) {
    Outcome<V> outcome(Count ifFresh) {
        return Outcome.of(foundAt < value.freshUntil() ? ifFresh : Count.STALE_HITS, value);
    }
}
