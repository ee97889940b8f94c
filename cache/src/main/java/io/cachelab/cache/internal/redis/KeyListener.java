package io.cachelab.cache.internal.redis;

import java.util.function.Consumer;

/** Hears that one key has changed, or that any may have. */
public record KeyListener(Consumer<String> changed, Runnable everythingChanged) {}
