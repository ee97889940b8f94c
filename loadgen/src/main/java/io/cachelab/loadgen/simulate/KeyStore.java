package io.cachelab.loadgen.simulate;

import io.cachelab.loadgen.trace.Raw;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The distinct keys, packed into large pages so that a million of them are not a million objects. A record is the
 * key's number, length and bytes. Its address counts 8-byte words, and is never 0.
 */
final class KeyStore {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());

    private static final int NUMBER = 0;
    private static final int LENGTH = 4;
    private static final int BYTES = 8;

    private static final int PAGE_BITS = 19;
    private static final int MAX_PAGES = 1 << (Integer.SIZE - PAGE_BITS);

    /** Just under 4 MiB, so that with its header a page fills whole heap regions. */
    private static final int PAGE_BYTES = (Long.BYTES << PAGE_BITS) - 64;

    private final byte[][] pages = new byte[MAX_PAGES][];
    private int page = -1;
    private int used = PAGE_BYTES;
    private int[] addresses = new int[1024];
    private int size;

    /** Gives the key the next number, and returns its address. */
    int add(byte[] bytes, int from, int to) {
        int recordBytes = (BYTES + to - from + 7) & ~7;
        if (used + recordBytes > PAGE_BYTES) {
            if (++page == MAX_PAGES) {
                throw new OutOfMemoryError("the distinct keys take more than 32 GiB");
            }
            pages[page] = new byte[PAGE_BYTES];
            used = Long.BYTES;
        }
        INT.set(pages[page], used + NUMBER, size);
        INT.set(pages[page], used + LENGTH, to - from);
        System.arraycopy(bytes, from, pages[page], used + BYTES, to - from);
        int address = page << PAGE_BITS | used / Long.BYTES;
        used += recordBytes;
        if (size == addresses.length) {
            addresses = Arrays.copyOf(addresses, size * 2);
        }
        addresses[size++] = address;
        return address;
    }

    boolean holds(int address, byte[] bytes, int from, int to) {
        int start = offset(address) + BYTES;
        return Arrays.equals(page(address), start, start + length(address), bytes, from, to);
    }

    int number(int address) {
        return (int) INT.get(page(address), offset(address) + NUMBER);
    }

    /** Reads both ends of a record, which may lie in two cache lines, to bring it near. The value means nothing. */
    int touch(int address, int length) {
        byte[] bytes = page(address);
        return bytes[offset(address)] + bytes[Math.min(offset(address) + BYTES + length, PAGE_BYTES) - 1];
    }

    private int length(int address) {
        return (int) INT.get(page(address), offset(address) + LENGTH);
    }

    int size() {
        return size;
    }

    String raw(int key) {
        int address = addresses[key];
        int start = offset(address) + BYTES;
        return Raw.of(page(address), start, start + length(address));
    }

    boolean hasByte(int key, char wanted) {
        byte[] bytes = page(addresses[key]);
        int start = offset(addresses[key]) + BYTES;
        for (int at = start + length(addresses[key]) - 1; at >= start; at--) {
            if (bytes[at] == wanted) {
                return true;
            }
        }
        return false;
    }

    private byte[] page(int address) {
        return pages[address >>> PAGE_BITS];
    }

    private static int offset(int address) {
        return (address & ((1 << PAGE_BITS) - 1)) * Long.BYTES;
    }
}
