package io.cachelab.bench.service;

/** What is cached, and sent as JSON. */
public record Item(String key, String text) {
    public static final String LARGE_KEY = "large";

    private static final int SMALL_BYTES = 100;
    private static final int LARGE_BYTES = 100_000;

    public static Item of(String key) {
        return new Item(key, "x".repeat(key.equals(LARGE_KEY) ? LARGE_BYTES : SMALL_BYTES));
    }
}
