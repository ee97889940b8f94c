package io.cachelab.loadgen.verify.history;

/** One version of a product, as the shop showed it. */
public record ProductVersion(long id, long version, String category, long priceKobo) {}
