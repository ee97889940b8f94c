package io.cachelab.app.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.cachelab.app.http.Admission;
import io.cachelab.app.http.Provenance;
import io.cachelab.app.http.QueryString;
import io.cachelab.cache.Answer;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.function.Function;

/** GET /cached and GET /uncached. They are plain Vert.x routes, because a near hit costs far less than REST dispatch. */
@Singleton
public final class LabRoutes {
    private static final byte[] BEFORE_KEY = "{\"key\":\"".getBytes(UTF_8);
    private static final byte[] BEFORE_VALUE = "\",\"value\":\"".getBytes(UTF_8);

    private final Admission admission;
    private final Provenance provenance;

    LabRoutes(Admission admission, Provenance provenance) {
        this.admission = admission;
        this.provenance = provenance;
    }

    void register(@Observes Router router, LabValues values) {
        route(router, "cached", values::cached);
        route(router, "uncached", values::uncached);
    }

    private void route(Router router, String name, Function<LabRead, Uni<Answer<byte[]>>> source) {
        Admission.Gate gate = admission.gate(name);
        router.get("/" + name)
                .order(Admission.FIRST)
                .handler(context -> gate.admit(context.request(), exchange -> {
                    LabRead read = LabRead.of(QueryString.of(context.request()));
                    exchange.reserve(read.size());
                    exchange.answer(source.apply(read), answer -> body(read, answer));
                }));
    }

    private Buffer body(LabRead read, Answer<byte[]> answer) {
        byte[] key = JsonStringEncoder.getInstance().quoteAsUTF8(read.key());
        byte[] value = requireNonNull(answer.value());
        byte[] ending = provenance.ending(answer.source());
        return Buffer.buffer(BEFORE_KEY.length + key.length + BEFORE_VALUE.length + value.length + 1 + ending.length)
                .appendBytes(BEFORE_KEY)
                .appendBytes(key)
                .appendBytes(BEFORE_VALUE)
                .appendBytes(value)
                .appendByte((byte) '"')
                .appendBytes(ending);
    }
}
