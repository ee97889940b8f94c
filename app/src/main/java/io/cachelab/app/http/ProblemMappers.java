package io.cachelab.app.http;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns whatever a REST endpoint throws into a {@link Problem}. */
public final class ProblemMappers {
    @ServerExceptionMapper
    Response unexpected(Throwable failure) {
        return respond(Problem.of(failure));
    }

    @ServerExceptionMapper
    Response refused(WebApplicationException refusal) {
        int status = refusal.getResponse().getStatus();
        return respond(new Problem(
                status,
                switch (status) {
                    case 404 -> "There is no such endpoint";
                    case 405 -> "The endpoint does not take this method";
                    default -> String.valueOf(refusal.getMessage());
                }));
    }

    private static Response respond(Problem problem) {
        Response.ResponseBuilder response = Response.status(problem.status()).entity(problem.body());
        problem.headers().forEach(response::header);
        return response.build();
    }
}
