package io.cachelab.loadgen.lab;

import com.fasterxml.jackson.databind.JsonNode;
import io.cachelab.loadgen.cli.Json;
import io.cachelab.loadgen.cli.RunFailed;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Blocking JSON calls, for steering the lab and reading its counters. Load goes through the generator instead. */
public final class Http {
    private static final int CONNECT_MILLIS = 2000;

    private Http() {}

    public static JsonNode get(String url) {
        return call("GET", url, null, Duration.ofSeconds(3));
    }

    /** Fails with a {@link RunFailed} unless the answer is a 2xx. */
    public static JsonNode call(String method, String url, @Nullable Object body, Duration timeout) {
        try {
            HttpURLConnection http = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
            http.setRequestMethod(method);
            http.setConnectTimeout(CONNECT_MILLIS);
            http.setReadTimeout((int) timeout.toMillis());
            http.setRequestProperty("Accept", "application/json");
            if (body != null) {
                http.setDoOutput(true);
                http.setRequestProperty("Content-Type", "application/json");
                Json.MAPPER.writeValue(http.getOutputStream(), body);
            }
            try (InputStream answer = http.getInputStream()) {
                return Json.MAPPER.readTree(answer);
            }
        } catch (IOException e) {
            throw new RunFailed(method + " " + url + " failed: " + e.getMessage(), e);
        }
    }
}
