package io.cachelab.sample.picks;

import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.context.RequestScoped;
import java.util.Objects;

/** The shop that a request is for. A real service would take it from the caller's token, not from a header. */
@RequestScoped
public class Tenant {
    private final HttpServerRequest request;

    Tenant(HttpServerRequest request) {
        this.request = request;
    }

    public String shop() {
        return Objects.requireNonNullElse(request.getHeader("Shop"), "main");
    }
}
