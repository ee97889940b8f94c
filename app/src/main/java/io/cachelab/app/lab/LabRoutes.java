package io.cachelab.app.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Query;
import io.cachelab.app.http.Signature;
import io.cachelab.app.http.Traffic;
import io.cachelab.cache.Answer;
import io.smallrye.mutiny.Uni;
import io.vertx.core.AsyncResult;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** GET /cached and GET /uncached. They are plain Vert.x routes, because a near hit costs far less than REST dispatch. */
@Singleton
public final class LabRoutes {
    /** Large values on many connections would not fit in the heap. */
    private static final long MAX_BYTES_UNDER_WAY = 16 << 20;

    private static final byte[] BEFORE_KEY = "{\"key\":\"".getBytes(UTF_8);
    private static final byte[] BEFORE_VALUE = "\",\"value\":\"".getBytes(UTF_8);

    private final LabValues values;
    private final Traffic traffic;
    private final Signature signature;
    private final AtomicLong bytesUnderWay = new AtomicLong();

    LabRoutes(LabValues values, Traffic traffic, Signature signature) {
        this.values = values;
        this.traffic = traffic;
        this.signature = signature;
    }

    void register(@Observes Router router) {
        route(router, "cached", values::cached);
        route(router, "uncached", values::uncached);
    }

    private void route(Router router, String name, Function<LabRead, Uni<Answer<byte[]>>> source) {
        Traffic.Route meters = traffic.route(name);
        router.route(HttpMethod.GET, "/" + name).order(Traffic.FIRST).handler(context -> {
            if (!traffic.turnsAway(context.request())) {
                serve(context.request(), meters, source);
            }
        });
    }

    private void serve(HttpServerRequest request, Traffic.Route meters, Function<LabRead, Uni<Answer<byte[]>>> source) {
        long began = meters.begin();
        HttpServerResponse response = signature.responseTo(request);
        LabRead read;
        try {
            read = admit(LabRead.of(Query.of(request)));
        } catch (Problem problem) {
            problem.sendTo(response);
            meters.end(began, response.getStatusCode());
            return;
        }
        // Not cancelled if the client leaves: the read still ends as a hit or a miss, so the counters add up.
        Handler<AsyncResult<Void>> sent = ignored -> {
            bytesUnderWay.addAndGet(-read.size());
            meters.end(began, response.getStatusCode());
        };
        source.apply(read)
                .subscribe()
                .with(
                        answer -> Signature.asJson(response).end(body(read, answer), sent),
                        failure -> Problem.of(failure).sendTo(response).onComplete(sent));
    }

    private LabRead admit(LabRead read) {
        if (bytesUnderWay.addAndGet(read.size()) > MAX_BYTES_UNDER_WAY) {
            bytesUnderWay.addAndGet(-read.size());
            throw Problem.unavailable("size: this replica already has 16 MiB of values under way");
        }
        return read;
    }

    private Buffer body(LabRead read, Answer<byte[]> answer) {
        byte[] key = JsonStringEncoder.getInstance().quoteAsUTF8(read.key());
        byte[] value = requireNonNull(answer.value());
        byte[] ending = signature.ending(answer.source());
        return Buffer.buffer(BEFORE_KEY.length + key.length + BEFORE_VALUE.length + value.length + 1 + ending.length)
                .appendBytes(BEFORE_KEY)
                .appendBytes(key)
                .appendBytes(BEFORE_VALUE)
                .appendBytes(value)
                .appendByte((byte) '"')
                .appendBytes(ending);
    }
}
