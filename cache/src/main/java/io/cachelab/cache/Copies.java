package io.cachelab.cache;

import io.cachelab.cache.redis.Slots;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Spreads a hot key over several Redis keys. A copy's name pins it to one of 32 evenly spaced places in the slot
 * range, so the copies fall evenly on the shards without anyone knowing where those begin and end. A copy that is
 * missing is filled from the key itself, so there is still one load an expiry.
 */
final class Copies {
    private static final int PLACES = Policy.MAX_COPIES;
    private static final List<String> HASH_TAGS =
            IntStream.range(0, PLACES).mapToObj(Copies::hashTagNear).toList();

    private Copies() {}

    private static String hashTagNear(int place) {
        int slot = (2 * place + 1) * Slots.COUNT / (2 * PLACES);
        return IntStream.iterate(0, n -> n + 1)
                .mapToObj(Integer::toString)
                .filter(tag -> Math.abs(Slots.of(tag) - slot) < 16)
                .findFirst()
                .orElseThrow();
    }

    static List<String> allNames(String prefix, String key) {
        return HASH_TAGS.stream().map(tag -> name(prefix, tag, key)).toList();
    }

    /** The name of one of the key's {@code copies}, chosen by {@code random} from 0 to 1. */
    static String oneName(String prefix, String key, int copies, double random) {
        int copy = Math.min((int) (random * copies), copies - 1);
        return name(prefix, HASH_TAGS.get(Math.floorMod(key.hashCode() + copy * PLACES / copies, PLACES)), key);
    }

    private static String name(String prefix, String hashTag, String key) {
        return prefix + "{" + hashTag + "}" + key;
    }

    /** Turns a read of the key into a read of its copy with this name. */
    static <V> Read<V> through(String name, Read<V> read) {
        // Refreshing is left to the key itself. A copy expires when that is due.
        Policy forCopy = read.policy
                .withStale(Duration.ZERO)
                .withStaleIfError(Duration.ZERO)
                .withAhead(0);
        var target = new Read.Target<>(name, read.target.tagKeys(), read.target.codec());
        Read<V> copy = new Read<>(target, forCopy, read.loader, read.caller, read.trust);
        copy.original = read;
        return copy;
    }
}
