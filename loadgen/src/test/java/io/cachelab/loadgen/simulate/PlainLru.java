package io.cachelab.loadgen.simulate;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The program anyone would write to count LRU hits: {@code PlainLru FILE ENTRIES}. The simulator's yardstick. */
public final class PlainLru {
    private PlainLru() {}

    public static void main(String[] args) throws IOException {
        int entries = Integer.parseInt(args[1]);
        Map<String, Boolean> cache = new LinkedHashMap<>(2 * entries, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Boolean> eldest) {
                return size() > entries;
            }
        };
        long hits = 0;
        try (BufferedReader lines = Files.newBufferedReader(Path.of(args[0]))) {
            for (String key = lines.readLine(); key != null; key = lines.readLine()) {
                if (cache.put(key, true) != null) {
                    hits++;
                }
            }
        }
        System.out.println("{\"hits\":" + hits + "}");
    }
}
