package io.cachelab.app.shop.http;

import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Traffic;
import io.cachelab.app.replica.ReplicaSettings;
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
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Stands before the shop's REST endpoints: counts their requests, and turns them away at shutdown. */
@Singleton
public final class ShopTraffic {
    private final Traffic traffic;
    private final String instance;
    private final long maxBody;

    ShopTraffic(
            Traffic traffic,
            ReplicaSettings replica,
            @ConfigProperty(name = "quarkus.http.limits.max-body-size") MemorySize maxBody) {
        this.traffic = traffic;
        this.instance = replica.instance();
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
        HttpServerResponse response = context.response().putHeader("X-Instance", instance);
        context.addEndHandler(ended -> meters.end(began, response.getStatusCode()));
        Problem refusal = refusal(request);
        if (refusal == null) {
            context.next();
        } else {
            request.resume();
            refusal.sendTo(response);
        }
    }

    private @Nullable Problem refusal(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null && Long.parseLong(length) > maxBody) {
            return new Problem(413, "body must be at most " + maxBody / 1024 + " KiB");
        }
        // REST drops what follows a semicolon, which would give the customer "a;1" the cart of "a".
        return request.path().contains(";") ? Problem.badInput("id must not hold a semicolon") : null;
    }
}
