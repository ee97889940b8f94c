package io.cachelab.quarkus.caller;

import org.jspecify.annotations.Nullable;

/** One entry of a cache or, with no key, all of them. */
public record EntryName(Invalidatable cache, @Nullable String key) {}
