package io.cachelab.loadgen.load;

import java.time.Duration;

/**
 * One run of load.
 *
 * @param rate requests a second in an open loop; 0 for a closed loop, where each connection asks again when answered
 * @param step the length of a row of the timeline
 */
public record LoadPlan(
        ResolvedServer server,
        RequestEncoder requests,
        RequestTargets targets,
        int connections,
        boolean keepAlive,
        Duration warmup,
        Duration duration,
        double rate,
        Duration timeout,
        int retries,
        Duration step) {
    /** GETs of the URL in a closed loop, with no warm-up. */
    public static LoadPlan of(String url, int connections, Duration duration) {
        Endpoint endpoint = Endpoint.of(url);
        return new LoadPlan(
                ResolvedServer.at(endpoint),
                RequestEncoder.get(endpoint),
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

    public LoadPlan withTargets(RequestTargets targets) {
        return new LoadPlan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public LoadPlan withRequests(RequestEncoder requests) {
        return new LoadPlan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public LoadPlan withKeys(int count, double zipf, long seed) {
        return withTargets(RequestTargets.keys(server.endpoint(), count, zipf, seed));
    }

    public LoadPlan withWarmup(Duration warmup) {
        return new LoadPlan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public LoadPlan withRate(double rate) {
        return new LoadPlan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public LoadPlan withTimeout(Duration timeout, int retries) {
        return new LoadPlan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }

    public LoadPlan withStep(Duration step) {
        return new LoadPlan(
                server, requests, targets, connections, keepAlive, warmup, duration, rate, timeout, retries, step);
    }
}
