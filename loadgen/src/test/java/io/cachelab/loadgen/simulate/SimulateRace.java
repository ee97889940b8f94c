package io.cachelab.loadgen.simulate;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Times {@code tools/lab simulate} against {@link PlainLru}, as whole commands in interleaved rounds, and fails if they
 * count different hits. Run from the project's root: {@code SimulateRace [SKEW [ENTRIES]]}.
 */
public final class SimulateRace {
    private static final int REQUESTS = 10_000_000;
    private static final int KEYS = 1_000_000;
    private static final int ROUNDS = 5;
    private static final Pattern HITS = Pattern.compile("\"hits\" ?: ?(\\d+)");

    private SimulateRace() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        double skew = args.length > 0 ? Double.parseDouble(args[0]) : 3;
        String entries = args.length > 1 ? args[1] : "100000";
        Path trace = Files.createTempFile("trace", ".txt");
        try {
            write(trace, skew);
            race(trace.toString(), entries);
        } finally {
            Files.delete(trace);
        }
    }

    /** A request asks for key {@code KEYS * r^skew}, so a skew of 1 is uniform. */
    private static void write(Path trace, double skew) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(trace)) {
            for (int i = 0; i < REQUESTS; i++) {
                out.write("product:" + (int) (KEYS * Math.pow(random.nextDouble(), skew)) + "\n");
            }
        }
    }

    private static void race(String trace, String entries) throws IOException, InterruptedException {
        String twenty = IntStream.range(1, 20)
                .mapToObj(i -> "," + (i * 50_000 + 1))
                .collect(Collectors.joining("", entries, ""));
        String classPath = System.getProperty("java.class.path");
        Map<String, List<String>> commands = new LinkedHashMap<>();
        commands.put("plain program", List.of("java", "-cp", classPath, PlainLru.class.getName(), trace, entries));
        commands.put("simulate, 1 size", List.of("tools/lab", "simulate", trace, "--json", "--size", entries));
        commands.put("simulate, 20 sizes", List.of("tools/lab", "simulate", trace, "--json", "--size", twenty));

        String hits = run(commands.get("plain program"));
        Map<String, List<Double>> seconds = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (var command : commands.entrySet()) {
                long start = System.nanoTime();
                if (!run(command.getValue()).equals(hits)) {
                    throw new IllegalStateException(command.getKey() + " did not count " + hits + " hits");
                }
                seconds.computeIfAbsent(command.getKey(), name -> new ArrayList<>())
                        .add((System.nanoTime() - start) / 1e9);
            }
        }
        seconds.values().forEach(times -> times.sort(null));
        double plain = seconds.get("plain program").get(ROUNDS / 2);
        seconds.forEach((name, times) -> System.out.printf(
                "%-20s median %.2f s (%.2f to %.2f)  %.2fx%n",
                name, times.get(ROUNDS / 2), times.get(0), times.get(ROUNDS - 1), plain / times.get(ROUNDS / 2)));
    }

    /** Returns the first count of hits that the command prints. */
    private static String run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Matcher hits = HITS.matcher(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
        if (process.waitFor() != 0 || !hits.find()) {
            throw new IllegalStateException("failed: " + command);
        }
        return hits.group(1);
    }
}
