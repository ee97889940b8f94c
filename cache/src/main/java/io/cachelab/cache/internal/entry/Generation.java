package io.cachelab.cache.internal.entry;

import java.util.Map;

/**
 * The state of Redis that a load depends on, read before the load starts. A value is valid only while all of it
 * still holds.
 *
 * @param epoch the run of the key's primary: a restart or a failover can bring back keys that were deleted
 * @param tags the token of each tag, by the tag's Redis key
 */
public record Generation(String epoch, Map<String, String> tags) {}
