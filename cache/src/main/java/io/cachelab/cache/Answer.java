package io.cachelab.cache;

import org.jspecify.annotations.Nullable;

/** A value, null if the loader found none, and where it came from. */
public record Answer<V>(@Nullable V value, Source source) {}
