package io.cachelab.quarkus.values;

import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.cachelab.quarkus.values.Model.Item;
import io.cachelab.quarkus.values.Model.Status;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of every kind of value, and every kind of holder. Each call makes new ones. */
final class Samples {
    private Samples() {}

    static List<Object> scalars() {
        return Stream.concat(times().stream(), others().stream()).toList();
    }

    private static List<Object> times() {
        Timestamp exact = new Timestamp(-1_234_567);
        exact.setNanos(123_456_789);
        ZonedDateTime twice = ZonedDateTime.parse("2030-10-27T02:30+02:00[Europe/Berlin]");
        return List.of(
                new Date(5),
                exact,
                new java.sql.Date(86_400_123),
                new Time(1_234),
                new GregorianCalendar(2030, Calendar.MAY, 4),
                TimeZone.getTimeZone("Africa/Lagos"),
                Instant.ofEpochSecond(-1, 1),
                Duration.ofNanos(-1),
                Period.of(1, -2, 3),
                LocalDate.of(-30, 1, 2),
                LocalTime.MAX,
                LocalDateTime.MIN,
                OffsetDateTime.parse("2030-01-02T03:04:05+05:45"),
                OffsetTime.MAX,
                twice,
                twice.withLaterOffsetAtOverlap(),
                ZoneId.of("Africa/Lagos"),
                ZoneOffset.ofTotalSeconds(61),
                Year.of(-1),
                YearMonth.of(2030, 2),
                MonthDay.of(2, 29),
                DayOfWeek.MONDAY);
    }

    private static List<Object> others() {
        return List.of(
                1,
                1L,
                (short) 1,
                (byte) 1,
                1.5f,
                -0.0,
                Double.NaN,
                'c',
                true,
                Long.MIN_VALUE,
                "",
                "a",
                "half \ud800",
                "\udc00\u0000é€😀".repeat(20),
                new StringBuilder("text"),
                new BigDecimal("10.50"),
                new BigDecimal("0.00"),
                new BigDecimal("1E+400"),
                BigInteger.TWO.pow(100).negate(),
                new UUID(1, -2),
                URI.create("https://Example.com/a%20b?c#d"),
                Locale.forLanguageTag("sr-Latn-RS-u-nu-arab"),
                new Locale("en_GB"),
                Locale.ROOT,
                Currency.getInstance("NGN"),
                StandardCharsets.UTF_8,
                Pattern.compile("a+", Pattern.CASE_INSENSITIVE),
                BitSet.valueOf(new long[] {5, 0, 1}),
                String[].class,
                Optional.empty(),
                OptionalInt.of(1),
                OptionalLong.empty(),
                OptionalDouble.of(0.5),
                new AtomicInteger(1),
                new AtomicLong(2),
                new AtomicBoolean(true),
                Status.OPEN,
                Status.CLOSED,
                new byte[] {1},
                new long[] {1, -1},
                new char[] {'\ud800'},
                new boolean[] {true},
                new double[][] {{0.5}, null},
                new String[] {"a", null},
                new Number[] {1, 1L},
                new Object(),
                Model.Unit.METRE,
                new Model.Unit("m"),
                new Model.Cash(null),
                new Model.Countdown(3),
                Collections.emptyList(),
                Collections.emptyMap(),
                Collections.emptySortedSet(),
                EnumSet.noneOf(Status.class),
                EnumSet.of(Status.CLOSED),
                new EnumMap<>(Status.class),
                Map.of("n", 500L, "s", "x"),
                tree(),
                new JsonObject()
                        .put("n", 1L)
                        .put("list", new JsonArray().add(1.5f).addNull()));
    }

    private static ObjectNode tree() {
        ObjectNode node = JsonNodeFactory.instance.objectNode();
        node.set("price", new DecimalNode(new BigDecimal("10.50")));
        node.putArray("list").add(1).add(1L).add(true).addNull().add("text");
        return node;
    }

    /** Each makes a holder of the given parts, which it never hashes. None of the parts is null. */
    static List<Function<List<Object>, Object>> holders() {
        return List.of(
                ArrayList::new,
                LinkedList::new,
                ArrayDeque::new,
                Vector::new,
                CopyOnWriteArrayList::new,
                List::copyOf,
                ImmutableList::copyOf,
                List::toArray,
                parts -> Stream.concat(parts.stream(), Stream.of((Object) null)).toList(),
                parts -> Arrays.asList(parts.toArray()),
                parts -> new ArrayList<>(List.<Object[]>of(parts.toArray(), new Object[] {1L, null})),
                parts -> Collections.unmodifiableList(new ArrayList<>(parts)),
                parts -> Collections.unmodifiableCollection(new LinkedList<>(parts)),
                parts -> Collections.synchronizedList(new ArrayList<>(parts)),
                parts -> new ArrayList<>(parts).subList(1, parts.size()),
                parts -> List.copyOf(parts).subList(1, parts.size()),
                parts -> Collections.singletonList(parts.get(0)),
                parts -> Collections.singletonMap("only", parts.get(0)),
                parts -> Collections.nCopies(3, parts.get(0)),
                parts -> Optional.of(parts.get(0)),
                parts -> new AtomicReference<>(parts.get(0)),
                parts -> new Model.Pair(parts.get(0), parts.get(parts.size() - 1)),
                parts -> new Model.Plain(parts.get(0)),
                parts -> new Model.Plain(parts.get(0)).new Inner(),
                parts -> named(new HashMap<>(), parts),
                parts -> named(new HashMap<>(1024), parts),
                parts -> named(new LinkedHashMap<>(), parts),
                parts -> named(new ConcurrentHashMap<>(), parts),
                parts -> named(new Properties(), parts),
                parts -> named(new Model.Registry(), parts),
                parts -> named(new Model.Recent(9), parts),
                parts -> named(new HashMap<>(), parts).values(),
                parts -> named(new HashMap<>(), parts).keySet(),
                parts -> Map.copyOf(named(new HashMap<>(), parts)),
                parts -> Map.copyOf(named(new HashMap<>(), parts)).values(),
                parts -> Map.copyOf(named(new HashMap<>(), parts)).keySet(),
                parts -> ImmutableMap.copyOf(named(new HashMap<>(), parts)),
                parts -> Collections.unmodifiableMap(named(new TreeMap<>(String.CASE_INSENSITIVE_ORDER), parts)),
                parts -> named(new TreeMap<String, Object>(), parts).descendingMap(),
                parts -> named(new ConcurrentSkipListMap<String, Object>(Comparator.reverseOrder()), parts),
                parts -> new EnumMap<>(Map.of(Status.CLOSED, parts.get(0))),
                parts -> new HashMap<>(Map.of(Status.CLOSED, parts.get(0), new Model.Plain(1), 2)),
                parts -> {
                    Model.Page page = new Model.Page();
                    parts.forEach(page::add);
                    page.next = parts.get(0);
                    return page;
                });
    }

    /** Each makes a holder that hashes or sorts the given items. */
    static List<Function<Set<Item>, Object>> keyedHolders() {
        return List.of(
                HashSet::new,
                LinkedHashSet::new,
                CopyOnWriteArraySet::new,
                Set::copyOf,
                ImmutableSet::copyOf,
                items -> Collections.unmodifiableSet(new HashSet<>(items)),
                items -> filled(new TreeSet<>(new Model.ById(-1)), items),
                items -> filled(new PriorityQueue<>(new Model.ById(1).reversed()), items),
                items -> filled(ConcurrentHashMap.newKeySet(), items),
                items -> filled(Collections.newSetFromMap(new LinkedHashMap<>()), items),
                items -> keyed(new HashMap<>(), items),
                items -> keyed(new Model.Registry(), items),
                items -> Map.copyOf(keyed(new HashMap<>(), items)),
                items -> keyed(new LinkedHashMap<>(), items).keySet(),
                items -> keyed(new LinkedHashMap<>(), items).entrySet(),
                items -> new HashSet<>(Set.of(new HashSet<>(items))),
                items -> items.stream().map(item -> new Model.Pair(item, 1)).collect(Collectors.toSet()),
                items -> new Model.Guarded(List.copyOf(items), items));
    }

    private static <M extends Map<? super String, Object>> M named(M map, List<Object> parts) {
        parts.forEach(part -> map.put("key " + 7 * map.size(), part));
        return map;
    }

    private static Map<Object, Object> keyed(Map<Object, Object> map, Set<Item> items) {
        items.forEach(item -> map.put(item, item.id));
        return map;
    }

    private static Collection<Item> filled(Collection<Item> collection, Set<Item> items) {
        collection.addAll(items);
        return collection;
    }
}
