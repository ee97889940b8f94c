package io.cachelab.quarkus.values;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.zip.CRC32C;

/**
 * The checksum that begins an entry. It also covers the names of the cache's declared classes: a release that returns
 * {@code List<String>} in place of {@code List<Long>} changes no class's shape, and yet must not read the old entries.
 */
final class Seal {
    static final int LENGTH = Integer.BYTES;

    /** To be changed with the encoding. */
    private static final String FORMAT = "1";

    private final int salt;

    Seal(Collection<Class<?>> known) {
        salt = (int) Catalog.digest(
                FORMAT + known.stream().map(Class::getName).distinct().sorted().toList());
    }

    /** Fills in the room that the writer left. */
    byte[] applyTo(byte[] entry) {
        ByteBuffer.wrap(entry).putInt(checksum(entry));
        return entry;
    }

    void verify(byte[] entry) throws IOException {
        if (entry.length <= LENGTH || ByteBuffer.wrap(entry).getInt() != checksum(entry)) {
            throw new IOException("the entry is damaged, or from a release with other result types");
        }
    }

    private int checksum(byte[] entry) {
        CRC32C crc = new CRC32C();
        crc.update(entry, LENGTH, entry.length - LENGTH);
        return (int) crc.getValue() ^ salt;
    }
}
