package io.cachelab.loadgen.verify.traffic;

import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.loadgen.cli.Json;
import io.cachelab.loadgen.cli.Progress;
import io.cachelab.loadgen.cli.RunFailed;
import io.cachelab.loadgen.lab.Http;
import io.cachelab.loadgen.lab.Replica;
import io.cachelab.loadgen.verify.history.ProductVersion;
import java.io.FileNotFoundException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Products that nobody else uses, in categories of their own. Closing removes them from the shop. */
public final class ScratchProducts implements AutoCloseable {
    private static final int PRODUCTS = 16;
    private static final int CATEGORIES = 4;
    private static final long FIRST_ID = 1_000_000_000;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Replica replica;
    private final long firstId;
    private final List<ProductVersion> products = new ArrayList<>();

    public ScratchProducts(Replica replica, RandomGenerator random) {
        this.replica = replica;
        this.firstId = FIRST_ID + PRODUCTS * random.nextLong(FIRST_ID / PRODUCTS);
        try {
            for (long id = firstId; id < firstId + PRODUCTS; id++) {
                create(id);
            }
        } catch (RunFailed e) {
            close();
            throw new RunFailed("The shop cannot be stocked; 'tools/lab up' starts its database. " + e.getMessage(), e);
        }
    }

    private void create(long id) {
        if (stored(replica, id) != null) {
            throw new RunFailed("Product " + id + " exists already; another run picks other ids");
        }
        Map<String, Object> fields =
                Map.of("name", "Test product " + id, "category", category(id, false), "priceKobo", 1, "stock", 0);
        products.add(product(Http.call("PUT", url(replica, id), fields, PATIENCE)));
    }

    /** As they were created. */
    public List<ProductVersion> products() {
        return products;
    }

    /** A product moves between its own category and the next, so no list outgrows one page. */
    public String category(long id, boolean next) {
        return "verify-" + firstId + "-" + (char) ('a' + (id + (next ? 1 : 0)) % CATEGORIES);
    }

    /** What the database itself holds; null if it has no such product. */
    public static @Nullable ProductVersion stored(Replica through, long id) {
        try {
            return product(Http.call("GET", url(through, id) + "?strategy=none", null, PATIENCE));
        } catch (RunFailed e) {
            if (e.getCause() instanceof FileNotFoundException) {
                return null;
            }
            throw e;
        }
    }

    private static ProductVersion product(JsonNode json) {
        return Json.MAPPER.convertValue(json, ProductVersion.class);
    }

    private static String url(Replica replica, long id) {
        return replica.url() + "/products/" + id;
    }

    @Override
    public void close() {
        try {
            products.forEach(product -> Http.call("DELETE", url(replica, product.id()), null, PATIENCE));
        } catch (RunFailed e) {
            Progress.say("Test products from id " + firstId + " on are left in the shop: " + e.getMessage());
        }
    }
}
