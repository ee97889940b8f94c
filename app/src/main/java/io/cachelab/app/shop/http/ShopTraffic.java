package io.cachelab.app.shop.http;

import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Signature;
import io.cachelab.app.http.Traffic;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Stands before the shop's REST endpoints: counts their requests, and turns away what cannot be taken. */
@Singleton
public final class ShopTraffic {
    // A waiting request holds its body and about this much besides. A full database queue of them would not fit in the
    // heap.
    private static final long REQUEST_BYTES = 8 << 10;
    private static final long MAX_BYTES_UNDER_WAY = 16 << 20;

    private final AtomicLong bytesUnderWay = new AtomicLong();
    private final Traffic traffic;
    private final Signature signature;
    private final long maxBody;

    ShopTraffic(
            Traffic traffic,
            Signature signature,
            @ConfigProperty(name = "quarkus.http.limits.max-body-size") MemorySize maxBody) {
        this.traffic = traffic;
        this.signature = signature;
        this.maxBody = maxBody.asLongValue();
    }

    void register(@Observes Router router) {
        for (String name : List.of("products", "customers")) {
            Traffic.Route reads = traffic.route(name);
            Traffic.Route writes = traffic.route(name + "-write");
            // After the plain route for one product, which counts for itself.
            router.route("/" + name + "/*")
                    .order(Traffic.FIRST + 2)
                    .handler(context ->
                            admit(context, context.request().method().equals(HttpMethod.GET) ? reads : writes));
        }
    }

    private void admit(RoutingContext context, Traffic.Route meters) {
        HttpServerRequest request = context.request();
        if (traffic.turnsAway(request)) {
            request.resume();
            return;
        }
        long began = meters.begin();
        HttpServerResponse response = signature.responseTo(request);
        long body = bodyBytes(request);
        long weight = REQUEST_BYTES + Math.min(body, maxBody);
        Problem refusal = refusal(request, body, bytesUnderWay.addAndGet(weight));
        context.addEndHandler(ended -> {
            bytesUnderWay.addAndGet(-weight);
            meters.end(began, response.getStatusCode());
        });
        if (refusal == null) {
            context.next();
        } else {
            request.resume();
            refusal.sendTo(response);
        }
    }

    /** A body of unknown length counts as the largest allowed. */
    private long bodyBytes(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null) {
            return Long.parseLong(length);
        }
        return request.headers().contains(HttpHeaders.TRANSFER_ENCODING) ? maxBody : 0;
    }

    private @Nullable Problem refusal(HttpServerRequest request, long body, long underWay) {
        if (body > maxBody) {
            return new Problem(413, "body must be at most " + maxBody / 1024 + " KiB");
        }
        if (underWay > MAX_BYTES_UNDER_WAY) {
            return Problem.unavailable("This replica has too many shop requests under way, and did nothing");
        }
        // REST drops what follows a semicolon, which would give the customer "a;1" the cart of "a".
        return request.path().contains(";") ? Problem.badInput("id must not hold a semicolon") : null;
    }
}
