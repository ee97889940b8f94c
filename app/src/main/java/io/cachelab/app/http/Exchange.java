package io.cachelab.app.http;

import io.micrometer.core.instrument.Timer;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;

/** One admitted request, from its arrival until its answer is sent. */
public final class Exchange {
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    private final Admission admission;
    private final HttpServerResponse response;
    private final List<Timer> byStatusClass;
    private final Timer.Sample began = Timer.start();
    private long reservedBytes;

    Exchange(Admission admission, HttpServerResponse response, List<Timer> byStatusClass) {
        this.admission = admission;
        this.response = response;
        this.byStatusClass = byStatusClass;
    }

    /** Takes this much of the replica's budget until the end, or refuses with a 503. */
    public void reserve(long bytes) {
        admission.reserve(bytes);
        reservedBytes += bytes;
    }

    /** Sends the JSON and ends. It is not cancelled if the client leaves, so every read counts as a hit or a miss. */
    public void answer(Uni<Buffer> json) {
        json.subscribe()
                .with(
                        body -> response.putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                                .end(body, sent -> end()),
                        this::refuse);
    }

    void refuse(Throwable failure) {
        Problem.of(failure).sendTo(response).onComplete(sent -> end());
    }

    /** For a handler that answers by other means. Call it exactly once. */
    public void end() {
        began.stop(byStatusClass.get(Math.max(0, response.getStatusCode() / 100 - 3)));
        admission.leave(reservedBytes);
    }
}
