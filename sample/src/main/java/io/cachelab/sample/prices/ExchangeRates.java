package io.cachelab.sample.prices;

import io.quarkus.cache.CacheResult;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.math.BigDecimal;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** Somebody else's service. All replicas together ask it once an expiry for each currency. */
@RegisterRestClient(configKey = "rates")
public interface ExchangeRates {
    record Rate(BigDecimal perEuro) {}

    @GET
    @Path("/rates/{currency}")
    @CacheResult(cacheName = "rates")
    Rate of(@PathParam("currency") String currency);
}
