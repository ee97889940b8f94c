package io.cachelab.loadgen.lab;

import java.util.regex.Pattern;

/** Redis's own counters, for one primary or summed over several. */
public record RedisInfo(
        long keys,
        long usedMemory,
        long maxMemory,
        long evictedKeys,
        long keyspaceHits,
        long keyspaceMisses,
        long refusedWrites) {
    static RedisInfo parse(String info) {
        return new RedisInfo(
                sum(info, "db\\d+:keys="),
                sum(info, "used_memory:"),
                sum(info, "maxmemory:"),
                sum(info, "evicted_keys:"),
                sum(info, "keyspace_hits:"),
                sum(info, "keyspace_misses:"),
                sum(info, "errorstat_OOM:count="));
    }

    private static long sum(String info, String lineStart) {
        return Pattern.compile("(?m)^" + lineStart + "(\\d+)")
                .matcher(info)
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }
}
