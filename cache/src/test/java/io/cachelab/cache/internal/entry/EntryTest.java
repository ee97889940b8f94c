package io.cachelab.cache.internal.entry;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EntryTest {
    private final Entry entry = new Entry(
            new Generation("epoch", Map.of("shop#tag:₦", "token")),
            1000,
            60,
            List.of(Buffer.buffer("value"), Buffer.buffer("older")));
    private final byte[] bytes = entry.encode("shop:1", 7);

    @Test
    void comesBackAsItWentInWithOrWithoutALeaseInFront() {
        Buffer leased = Buffer.buffer("L" + "0".repeat(45)).appendBytes(bytes);

        assertThat(Entry.decode("shop:1", Buffer.buffer(bytes))).isEqualTo(entry);
        assertThat(Entry.decode("shop:1", leased)).isEqualTo(entry);
        assertThat(Entry.stampOf(leased)).isEqualTo(Entry.stampOf(Buffer.buffer(bytes)));
    }

    @Test
    void isNoEntryUnderAnotherKey() {
        assertThat(Entry.decode("shop:2", Buffer.buffer(bytes))).isNull();
    }

    @Test
    void isNoEntryOnceCutShortOrEdited() {
        for (int i = 0; i < bytes.length; i++) {
            assertThat(Entry.decode("shop:1", Buffer.buffer(bytes).slice(0, i))).isNull();
        }
        for (int i = Entry.STAMP_BYTES; i < bytes.length; i++) {
            assertThat(Entry.decode("shop:1", Buffer.buffer(bytes).setByte(i, (byte) ~bytes[i])))
                    .isNull();
        }
    }
}
