package io.cachelab.app.shop.catalogue;

import io.cachelab.app.http.Problem;
import io.cachelab.app.http.Signature;
import io.cachelab.app.http.Traffic;
import io.cachelab.app.shop.http.Valid;
import io.cachelab.app.shop.product.Product;
import io.cachelab.app.shop.product.ProductJson;
import io.cachelab.app.shop.strategy.Strategies;
import io.cachelab.cache.Answer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** GET /products/{id}. It is a plain Vert.x route, because a near hit costs far less than REST dispatch. */
@Singleton
public final class ProductRoute {
    private static final String PREFIX = "/products/";

    private final Strategies strategies;
    private final Traffic traffic;
    private final Traffic.Route meters;
    private final Signature signature;

    ProductRoute(Strategies strategies, Traffic traffic, Signature signature) {
        this.strategies = strategies;
        this.traffic = traffic;
        this.meters = traffic.route("product");
        this.signature = signature;
    }

    /** The path is taken apart by hand: a route with a parameter runs a regular expression on every request. */
    void register(@Observes Router router) {
        router.route().order(Traffic.FIRST + 1).handler(context -> {
            HttpServerRequest request = context.request();
            String id = request.method().equals(HttpMethod.GET) ? idIn(request.path()) : "";
            if (id.isEmpty() || id.equals("featured")) {
                context.next();
            } else if (!traffic.turnsAway(request)) {
                serve(request, id);
            }
        });
    }

    private static String idIn(@Nullable String path) {
        if (path == null || !path.startsWith(PREFIX)) {
            return "";
        }
        int slash = path.indexOf('/', PREFIX.length());
        if (slash < 0) {
            return path.substring(PREFIX.length());
        }
        return slash == path.length() - 1 ? path.substring(PREFIX.length(), slash) : "";
    }

    private void serve(HttpServerRequest request, String idText) {
        long began = meters.begin();
        HttpServerResponse response = signature.responseTo(request);
        try {
            long id = Valid.productId(idText);
            strategies
                    .askedFor(request)
                    .read(id)
                    .subscribe()
                    .with(answer -> send(response, began, id, answer), failure -> refuse(response, began, failure));
        } catch (Problem problem) {
            refuse(response, began, problem);
        }
    }

    private void send(HttpServerResponse response, long began, long id, Answer<ProductJson> answer) {
        ProductJson product = answer.value();
        if (product == null) {
            refuse(response, began, Product.notFound(id));
        } else {
            Signature.asJson(response)
                    .end(product.endedWith(signature.ending(answer.source())), sent -> meters.end(began, 200));
        }
    }

    private void refuse(HttpServerResponse response, long began, Throwable failure) {
        Problem.of(failure).sendTo(response).onComplete(sent -> meters.end(began, response.getStatusCode()));
    }
}
