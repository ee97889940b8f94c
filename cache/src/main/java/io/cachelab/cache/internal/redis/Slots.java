package io.cachelab.cache.internal.redis;

import io.vertx.redis.client.Response;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which node holds which keys. A single Redis is a cluster whose one primary holds every slot. */
public final class Slots {
    public static final int COUNT = 16_384;

    private record Range(int from, int to, String primary) {}

    private final List<Range> ranges;
    private final TreeMap<Integer, Range> byStart = new TreeMap<>();
    private final Set<String> primaries;
    private final Set<String> nodes;

    private Slots(List<Range> ranges, Set<String> nodes) {
        this.ranges = ranges;
        this.nodes = nodes;
        this.primaries = ranges.stream().map(Range::primary).collect(Collectors.toUnmodifiableSet());
        ranges.forEach(range -> byStart.put(range.from(), range));
    }

    static Slots unknown() {
        return new Slots(List.of(), Set.of());
    }

    static Slots allOn(String address) {
        return new Slots(List.of(new Range(0, COUNT - 1, address)), Set.of(address));
    }

    /** Reads the reply to CLUSTER SLOTS that the node at {@code asked} gave. */
    static Slots parse(Response reply, String asked) {
        List<Range> ranges = new ArrayList<>();
        Set<String> nodes = new HashSet<>();
        for (Response range : reply) {
            ranges.add(new Range(range.get(0).toInteger(), range.get(1).toInteger(), address(range.get(2), asked)));
            for (int i = 2; i < range.size(); i++) {
                nodes.add(address(range.get(i), asked));
            }
        }
        ranges.sort(Comparator.comparingInt(Range::from));
        return new Slots(ranges, nodes);
    }

    private static String address(Response node, String asked) {
        String host = node.get(0) == null ? "" : node.get(0).toString();
        if (host.isEmpty()) {
            host = asked.substring(0, asked.lastIndexOf(':'));
        } else if (host.contains(":")) {
            host = "[" + host + "]";
        }
        return host + ":" + node.get(1).toInteger();
    }

    /** The key's slot. The client has this too, but disagrees with Redis on keys such as <code>{}a}</code>. */
    public static int of(String key) {
        int open = key.indexOf('{');
        int close = open < 0 ? -1 : key.indexOf('}', open);
        String hashed = close > open + 1 ? key.substring(open + 1, close) : key;
        int crc = 0;
        for (byte next : hashed.getBytes(StandardCharsets.UTF_8)) {
            // CRC-16/XMODEM, a byte at a time.
            int mixed = ((crc >> 8) ^ next) & 0xFF;
            mixed ^= mixed >> 4;
            crc = ((crc << 8) ^ (mixed << 12) ^ (mixed << 5) ^ mixed) & 0xFFFF;
        }
        return crc % COUNT;
    }

    @Nullable
    String primaryFor(String key) {
        if (primaries.size() == 1) {
            return ranges.get(0).primary();
        }
        var range = byStart.floorEntry(of(key));
        return range == null ? null : range.getValue().primary();
    }

    Set<String> primaries() {
        return primaries;
    }

    /** Primaries and followers. */
    Set<String> nodes() {
        return nodes;
    }

    boolean routesLike(Slots other) {
        return ranges.equals(other.ranges);
    }
}
