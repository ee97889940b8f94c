package io.cachelab.loadgen.load;

import io.cachelab.loadgen.cli.BadInput;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server, and the request target that its URL names. */
public record Endpoint(String url, boolean tls, String host, int port, String target) {
    public static Endpoint of(String url) {
        try {
            URI uri = new URI(new URI(url).toASCIIString()).parseServerAuthority();
            boolean tls = "https".equalsIgnoreCase(uri.getScheme());
            if ((!tls && !"http".equalsIgnoreCase(uri.getScheme())) || uri.getHost() == null) {
                throw new BadInput("--url must start with http:// or https:// and a host, not '" + url + "'");
            }
            if (uri.getPort() == 0 || uri.getPort() > 65_535) {
                throw new BadInput("--url must have a port from 1 to 65535, not " + uri.getPort());
            }
            if (uri.getUserInfo() != null) {
                throw new BadInput("--url must not hold a password; send it with -H 'Authorization: ...'");
            }
            int port = uri.getPort() > 0 ? uri.getPort() : tls ? 443 : 80;
            String path = uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
            return new Endpoint(
                    url, tls, uri.getHost(), port, uri.getRawQuery() == null ? path : path + "?" + uri.getRawQuery());
        } catch (URISyntaxException e) {
            throw new BadInput("--url is malformed: " + e.getMessage());
        }
    }

    /** The value of the Host header. */
    String authority() {
        return port == (tls ? 443 : 80) ? host : host + ":" + port;
    }

    /** The target without any {@code key} of its own, ending in {@code key=}. */
    public String targetBeforeKey() {
        int query = target.indexOf('?');
        return query < 0
                ? target + "?key="
                : Stream.concat(
                                Stream.of(target.substring(query + 1).split("&"))
                                        .filter(pair -> !pair.isEmpty() && !pair.matches("key(=.*)?")),
                                Stream.of("key="))
                        .collect(Collectors.joining("&", target.substring(0, query + 1), ""));
    }
}
