package io.cachelab.loadgen.simulate;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.cachelab.loadgen.trace.Request;
import java.nio.charset.StandardCharsets;

/**
 * Numbers keys in the order of their first use, with an open-addressed hash table over a {@link KeyStore}.
 *
 * <p>With many keys, a lookup is two waits for main memory. So keys are queued, and the memory for a whole group is
 * read in short loops first, where the processor overlaps the waits.
 */
final class KeyIndex {
    private static final int GROUP = 256;
    private static final int MAX_SLOTS = 1 << 30;
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    final KeyStore store = new KeyStore();

    /** A slot is a key's hash above its address, or 0. At most half are in use. */
    private long[] slots = new long[1024];

    private final byte[] queuedBytes = new byte[2 * Request.MAX_KEY_BYTES];
    private final int[] queuedStarts = new int[GROUP + 1];
    private final int[] queuedHashes = new int[GROUP];
    private final int[] likelyAddresses = new int[GROUP];
    private int queued;

    /** Keeps the compiler from removing the reads that are made only to fetch memory. */
    int fetched;

    boolean hasRoom() {
        return queued < GROUP && queuedStarts[queued] <= Request.MAX_KEY_BYTES;
    }

    void queue(Request request) {
        int length = request.to - request.from;
        System.arraycopy(request.bytes, request.from, queuedBytes, queuedStarts[queued], length);
        queuedHashes[queued] = hash(request.bytes, request.from, length);
        queuedStarts[queued + 1] = queuedStarts[queued] + length;
        queued++;
    }

    /** Writes the numbers of the queued keys to {@code numbers}, from {@code at}. */
    void numberQueued(int[] numbers, int at) {
        if (store.size() + queued > slots.length / 2) {
            grow();
        }
        fetchQueued();
        for (int i = 0; i < queued; i++) {
            int likely = likelyAddresses[i];
            boolean found = likely != 0 && store.holds(likely, queuedBytes, queuedStarts[i], queuedStarts[i + 1]);
            numbers[at + i] = store.number(found ? likely : findOrAdd(i));
        }
        queued = 0;
    }

    boolean contains(String raw) {
        byte[] bytes = raw.getBytes(StandardCharsets.ISO_8859_1);
        return slots[find(hash(bytes, 0, bytes.length), bytes, 0, bytes.length)] != 0;
    }

    private void fetchQueued() {
        int mask = slots.length - 1;
        int sum = 0;
        for (int i = 0; i < queued; i++) {
            sum += (int) slots[queuedHashes[i] & mask];
        }
        for (int i = 0; i < queued; i++) {
            int slot = queuedHashes[i] & mask;
            while (slots[slot] != 0 && hashIn(slots[slot]) != queuedHashes[i]) {
                slot = (slot + 1) & mask;
            }
            likelyAddresses[i] = (int) slots[slot];
        }
        for (int i = 0; i < queued; i++) {
            sum += likelyAddresses[i] == 0 ? 0 : store.touch(likelyAddresses[i], queuedStarts[i + 1] - queuedStarts[i]);
        }
        fetched = sum;
    }

    private int findOrAdd(int i) {
        int from = queuedStarts[i];
        int to = queuedStarts[i + 1];
        int slot = find(queuedHashes[i], queuedBytes, from, to);
        if (slots[slot] == 0) {
            slots[slot] = (long) queuedHashes[i] << 32 | Integer.toUnsignedLong(store.add(queuedBytes, from, to));
        }
        return (int) slots[slot];
    }

    /** The slot that holds this key, or the empty one where it belongs. */
    private int find(int hash, byte[] bytes, int from, int to) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0 && !(hashIn(slots[slot]) == hash && store.holds((int) slots[slot], bytes, from, to))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        if (slots.length == MAX_SLOTS) {
            throw new OutOfMemoryError("there are more than 500 million distinct keys");
        }
        long[] larger = new long[slots.length * 2];
        int mask = larger.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = hashIn(entry) & mask;
                while (larger[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }

    private static int hashIn(long slot) {
        return (int) (slot >>> 32);
    }

    private static int hash(byte[] bytes, int from, int length) {
        return (int) HASHER.hashBytesToLong(bytes, from, length);
    }
}
