package io.cachelab.loadgen.load;

/** One connection of a run, taking one request through its attempts. */
final class RetryingClient implements HttpConnection.Listener {
    /** Keeps a closed loop from spinning on a server that refuses connections. */
    private static final long REST_AFTER_FAILURE_MILLIS = 10;

    private final HttpConnection connection;
    private final LoadPlan plan;
    private final RequestScheduler run;
    private String target = "";
    private long dueAt;
    private long sentAt;
    private int attempts;
    private boolean waiting;

    RetryingClient(HttpConnection connection, LoadPlan plan, RequestScheduler run) {
        this.connection = connection;
        this.plan = plan;
        this.run = run;
    }

    /** Latency runs from {@code due}, when the request should have left, and covers every attempt. */
    void start(String next, long due, long now) {
        target = next;
        dueAt = due;
        attempts = 0;
        send(now);
    }

    private void send(long now) {
        attempts++;
        sentAt = now;
        waiting = true;
        connection.send(plan.requests(), target, this);
    }

    @Override
    public void answered(int status) {
        long now = run.now();
        waiting = false;
        if (status >= 500 && mayRetry()) {
            send(now);
            return;
        }
        run.tallyFor(dueAt).answered(status, now - dueAt);
        run.free(this, now);
    }

    @Override
    public void failed(String cause) {
        waiting = false;
        if (mayRetry()) {
            run.later(REST_AFTER_FAILURE_MILLIS, () -> send(run.now()));
            return;
        }
        run.tallyFor(dueAt).failed(cause, run.now() - dueAt);
        run.later(REST_AFTER_FAILURE_MILLIS, () -> run.free(this, run.now()));
    }

    void checkTimeout(long now) {
        if (!waiting || now - sentAt < plan.timeout().toNanos()) {
            return;
        }
        waiting = false;
        connection.abort();
        if (mayRetry()) {
            send(now);
            return;
        }
        run.tallyFor(dueAt).timedOut(now - dueAt);
        run.free(this, now);
    }

    private boolean mayRetry() {
        boolean retry = attempts <= plan.retries() && run.isSending();
        if (retry) {
            run.tallyFor(dueAt).retried();
        }
        return retry;
    }

    HttpConnection connection() {
        return connection;
    }
}
