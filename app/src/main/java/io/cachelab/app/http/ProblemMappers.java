package io.cachelab.app.http;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns whatever a REST endpoint throws into a {@link Problem}. */
public final class ProblemMappers {
    @ServerExceptionMapper
    Response unexpected(Throwable failure) {
        return Problem.of(failure).asResponse();
    }

    @ServerExceptionMapper
    Response refused(WebApplicationException refusal) {
        int status = refusal.getResponse().getStatus();
        String detail =
                switch (status) {
                    case 404 -> "There is no such endpoint";
                    case 405 -> "The endpoint does not take this method";
                    default -> String.valueOf(refusal.getMessage());
                };
        return new Problem(status, detail).asResponse();
    }
}
