package io.cachelab.app.shop;

import io.cachelab.app.http.Admission;
import io.cachelab.app.http.Exchange;
import io.cachelab.app.http.Problem;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Takes the shop's REST requests through {@link Admission}. */
@Singleton
public final class ShopAdmission {
    /** A waiting request holds its body and about this much besides. */
    private static final long REQUEST_BYTES = 8 << 10;

    private final long maxBody;

    ShopAdmission(@ConfigProperty(name = "quarkus.http.limits.max-body-size") MemorySize maxBody) {
        this.maxBody = maxBody.asLongValue();
    }

    void register(@Observes Router router, Admission admission) {
        for (String name : List.of("products", "customers")) {
            Admission.Gate reads = admission.gate(name);
            Admission.Gate writes = admission.gate(name + "-write");
            // After the plain route for one product, which has a gate of its own.
            router.route("/" + name + "/*").order(Admission.FIRST + 2).handler(context -> {
                Admission.Gate gate = context.request().method().equals(HttpMethod.GET) ? reads : writes;
                gate.admit(context.request(), exchange -> passToRest(context, exchange));
            });
        }
    }

    private void passToRest(RoutingContext context, Exchange exchange) {
        long body = bodyBytes(context.request());
        if (body > maxBody) {
            throw new Problem(413, "body must be at most " + maxBody / 1024 + " KiB");
        }
        // REST drops what follows a semicolon, which would give the customer "a;1" the cart of "a".
        if (context.request().path().contains(";")) {
            throw Problem.badInput("id must not hold a semicolon");
        }
        exchange.reserve(REQUEST_BYTES + body);
        context.addEndHandler(ended -> exchange.end());
        context.next();
    }

    /** A body of unknown length counts as the largest allowed. */
    private long bodyBytes(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null) {
            return Long.parseLong(length);
        }
        return request.headers().contains(HttpHeaders.TRANSFER_ENCODING) ? maxBody : 0;
    }
}
