package io.cachelab.app.database;

import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Valid;

/** How slow, how narrow and how unreliable this replica's database is. */
public record DatabaseSettings(int delayMs, int maxConcurrency, double failRate) {
    private static final int MAX_DELAY_MS = 15_000;
    private static final int MAX_CONCURRENCY = 10_000;

    public DatabaseSettings {
        Valid.number("delayMs", (long) delayMs, 0, MAX_DELAY_MS);
        Valid.number("maxConcurrency", (long) maxConcurrency, 1, MAX_CONCURRENCY);
        if (!(failRate >= 0 && failRate <= 1)) {
            throw Problem.badInput("failRate must be from 0 to 1, not " + failRate);
        }
    }
}
