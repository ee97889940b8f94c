package io.cachelab.loadgen.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.cachelab.loadgen.cli.BadInput;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes HTTP/1.1 requests that differ only in their target. All but the target is encoded once. */
public final class RequestEncoder {
    private static final Pattern TOKEN = Pattern.compile("[-!#$%&'*+.^_`|~0-9A-Za-z]+");

    private final String method;
    private final byte[] afterTarget;

    /** Each header is "Name: value". One named Host replaces the URL's. */
    public RequestEncoder(
            Endpoint endpoint, String method, List<String> headers, byte @Nullable [] body, boolean keepAlive) {
        if (!TOKEN.matcher(method).matches()) {
            throw new BadInput("-X must be an HTTP method, not '" + method + "'");
        }
        this.method = method;
        StringBuilder head = new StringBuilder(" HTTP/1.1\r\n");
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String header : headers) {
            String name = header.substring(0, Math.max(0, header.indexOf(':')));
            if (!TOKEN.matcher(name).matches() || header.chars().anyMatch(c -> c < ' ' && c != '\t')) {
                throw new BadInput("-H must be 'Name: value' on one line, not '" + header + "'");
            }
            names.add(name);
            head.append(header).append("\r\n");
        }
        if (names.contains("Content-Length") || names.contains("Transfer-Encoding")) {
            throw new BadInput("-H must not set Content-Length or Transfer-Encoding: the length comes from --body");
        }
        head.append(names.contains("Host") ? "" : "Host: " + endpoint.authority() + "\r\n");
        head.append(keepAlive ? "" : "Connection: close\r\n");
        byte[] content = requireNonNullElse(body, new byte[0]);
        if (body != null || List.of("POST", "PUT", "PATCH").contains(method)) {
            head.append("Content-Length: ").append(content.length).append("\r\n");
        }
        byte[] text = head.append("\r\n").toString().getBytes(UTF_8);
        afterTarget = ByteBuffer.allocate(text.length + content.length)
                .put(text)
                .put(content)
                .array();
    }

    public static RequestEncoder get(Endpoint endpoint) {
        return new RequestEncoder(endpoint, "GET", List.of(), null, true);
    }

    ByteBuf encode(ByteBufAllocator allocator, String target) {
        ByteBuf request = allocator.directBuffer(method.length() + 1 + target.length() + afterTarget.length);
        request.writeCharSequence(method, US_ASCII);
        request.writeByte(' ').writeCharSequence(target, US_ASCII);
        return request.writeBytes(afterTarget);
    }

    boolean isHead() {
        return method.equals("HEAD");
    }
}
