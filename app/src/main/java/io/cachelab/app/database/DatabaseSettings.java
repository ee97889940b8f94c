package io.cachelab.app.database;

import io.cachelab.app.http.Problem;

/** How slow, how narrow and how unreliable this replica's database is. */
public record DatabaseSettings(int delayMs, int maxConcurrency, double failRate) {
    private static final int MAX_DELAY_MS = 15_000;
    private static final int MAX_CONCURRENCY = 10_000;

    public DatabaseSettings {
        if (delayMs < 0 || delayMs > MAX_DELAY_MS) {
            throw Problem.badInput("delayMs must be from 0 to " + MAX_DELAY_MS + ", not " + delayMs);
        }
        if (maxConcurrency < 1 || maxConcurrency > MAX_CONCURRENCY) {
            throw Problem.badInput("maxConcurrency must be from 1 to " + MAX_CONCURRENCY + ", not " + maxConcurrency);
        }
        if (!(failRate >= 0 && failRate <= 1)) {
            throw Problem.badInput("failRate must be from 0 to 1, not " + failRate);
        }
    }
}
