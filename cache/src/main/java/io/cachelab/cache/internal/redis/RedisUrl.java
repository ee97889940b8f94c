package io.cachelab.cache.internal.redis;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Where Redis is and how to sign in. Nothing that this class prints or throws holds the password. */
public final class RedisUrl {
    private static final Pattern BETWEEN_URLS = Pattern.compile("\\s*,\\s*(?=rediss?://)");
    private static final int DEFAULT_PORT = 6379;

    private final URI first;
    private final List<String> seeds;

    /** One URL or, for a cluster, several with commas between; the first one's credentials serve for every node. */
    public RedisUrl(String urls) {
        List<URI> parsed =
                BETWEEN_URLS.splitAsStream(urls.strip()).map(RedisUrl::parse).toList();
        this.first = parsed.get(0);
        this.seeds = parsed.stream()
                .map(url -> url.getHost() + ":" + (url.getPort() < 0 ? DEFAULT_PORT : url.getPort()))
                .distinct()
                .toList();
    }

    private static URI parse(String text) {
        URI url;
        try {
            url = new URI(text).parseServerAuthority();
        } catch (URISyntaxException e) {
            // The exception's own message quotes the URL, password included.
            throw malformed(e.getReason());
        }
        if (!"redis".equals(url.getScheme()) && !"rediss".equals(url.getScheme())) {
            throw malformed("it starts with neither redis:// nor rediss://");
        }
        if (url.getHost() == null) {
            throw malformed("it names no host");
        }
        if (!url.getPath().matches("/?|/\\d{1,9}")) {
            throw malformed("its path is not a database number");
        }
        return url;
    }

    private static IllegalArgumentException malformed(String reason) {
        return new IllegalArgumentException("The Redis URL is malformed: " + reason
                + ". Write redis[s]://[user:password@]host[:port][/db], with the password percent-encoded.");
    }

    /** The nodes named in the URL, each as host:port. */
    List<String> seeds() {
        return seeds;
    }

    boolean usesTls() {
        return "rediss".equals(first.getScheme());
    }

    String connectionString(String address) {
        // The client decodes credentials as it would a form, where a plus means a space.
        String credentials = first.getRawUserInfo() == null ? "" : credentials() + "@";
        String query = first.getRawQuery() == null ? "" : "?" + first.getRawQuery();
        return first.getScheme() + "://" + credentials + address + first.getRawPath() + query;
    }

    /** Some of Redis's errors repeat the command that caused them. */
    String withoutPassword(String message) {
        String credentials = credentials();
        String password =
                URLDecoder.decode(credentials.substring(credentials.indexOf(':') + 1), StandardCharsets.UTF_8);
        return password.isEmpty() ? message : message.replace(password, "***");
    }

    private String credentials() {
        String raw = Objects.requireNonNullElse(first.getRawUserInfo(), "").replace("+", "%2B");
        return raw.contains(":") ? raw : ":" + raw;
    }

    @Override
    public String toString() {
        return first.getScheme() + "://" + String.join(",", seeds);
    }
}
