package io.cachelab.sample.prices;

import io.cachelab.sample.catalogue.Book;
import io.cachelab.sample.catalogue.Catalogue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/prices")
public class PriceResource {
    private final Catalogue catalogue;
    private final ExchangeRates rates;

    PriceResource(Catalogue catalogue, @RestClient ExchangeRates rates) {
        this.catalogue = catalogue;
        this.rates = rates;
    }

    @GET
    @Path("/{id}/{currency}")
    public BigDecimal price(long id, String currency) {
        Book book = catalogue.find(id).orElseThrow(NotFoundException::new);
        return book.price.multiply(rates.of(currency).perEuro()).setScale(2, RoundingMode.HALF_UP);
    }
}
