package io.cachelab.loadgen.load;

import java.time.Duration;

/**
 * One run of load.
 *
 * @param rate requests a second in an open loop; 0 for a closed loop, where each connection asks again when answered
 * @param step the length of a row of the timeline
 */
public record Plan(
        Server server,
        Requests requests,
        Targets targets,
        int connections,
        boolean keepAlive,
        Duration warmup,
        Duration duration,
        double rate,
        Duration timeout,
        int retries,
        Duration step) {
    /** GETs of the URL in a closed loop, with no warm-up. */
    public static Plan of(String url, int connections, Duration duration) {
        Endpoint endpoint = Endpoint.of(url);
        return new Plan(
                Server.at(endpoint),
                Requests.get(endpoint),
                endpoint::target,
                connections,
                true,
                Duration.ZERO,
                duration,
                0,
                Duration.ofSeconds(10),
                0,
                Duration.ofSeconds(1));
    }

    public Plan withTargets(Targets targets) {
        return new Plan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public Plan withRequests(Requests requests) {
        return new Plan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public Plan withKeys(int count, double zipf, long seed) {
        return withTargets(Targets.keys(server.endpoint(), count, zipf, seed));
    }

    public Plan withWarmup(Duration warmup) {
        return new Plan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public Plan withRate(double rate) {
        return new Plan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public Plan withTimeout(Duration timeout, int retries) {
        return new Plan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public Plan withStep(Duration step) {
        return new Plan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }
}
