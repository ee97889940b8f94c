package io.cachelab.quarkus.encoding;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Names in Redis. They are readable where that is safe, and different things never get the same one. */
public final class Keys {
    private static final int LONGEST_READABLE = 200;
    private static final int LONGEST_NAMESPACE = 64;
    private static final int LONGEST_LABEL = 16;

    private Keys() {}

    /** Plain text is its own key. Anything else is {@code ~} and its fingerprint, or {@code ~#} and a digest of that. */
    public static String of(@Nullable Object key) {
        if (key instanceof String text && isReadable(text) && !text.startsWith("~")) {
            return text;
        }
        if (key instanceof Long number) {
            return "~L" + number.longValue();
        }
        if (key instanceof Integer number) {
            return "~I" + number.intValue();
        }
        String fingerprint = Fingerprint.of(key);
        return isReadable(fingerprint) ? "~" + fingerprint : "~#" + digest(fingerprint);
    }

    /**
     * {@code cache..NAME-DIGEST}, for a service that chose no prefix. A chosen one has no dot, so under the chosen prefix
     * {@code cache} only a bare digest follows two dots, and no namespace under this one is that.
     */
    public static String servicePrefix(String groupId, String artifactId, String applicationName) {
        String label = applicationName.replaceAll("[^\\w-]+", "_");
        // Coordinates hold no colon, so different services give different text.
        String identity = digest(groupId + ":" + artifactId + ":" + applicationName);
        return "cache.." + label.substring(0, Math.min(label.length(), LONGEST_LABEL)) + "-"
                + identity.substring(0, 12);
    }

    /** A cache may have any name, and a namespace may not. A plain name starts with no dot, so the forms cannot meet. */
    public static String namespace(String prefix, String cacheName) {
        String plain = prefix + "." + cacheName;
        if (plain.length() <= LONGEST_NAMESPACE && cacheName.matches("[\\w-][\\w.-]*")) {
            return plain;
        }
        String digested = prefix + ".." + digest(cacheName).substring(0, 32);
        return digested.substring(0, Math.min(digested.length(), LONGEST_NAMESPACE));
    }

    private static boolean isReadable(String text) {
        if (text.isEmpty() || text.length() > LONGEST_READABLE) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) || Character.isSurrogate(c)) {
                return false;
            }
        }
        return true;
    }

    /** Of the chars themselves: any charset would turn every unpaired surrogate into the same bytes. */
    static String digest(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(2 * text.length());
        bytes.asCharBuffer().put(text);
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
