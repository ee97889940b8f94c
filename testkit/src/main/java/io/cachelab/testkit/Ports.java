package io.cachelab.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Free loopback ports. */
public final class Ports {
    // Below the range that the system hands to outgoing connections, also after Redis Cluster adds 10,000 for its bus.
    private static final int FIRST = 20_000;
    private static final int COUNT = 2_500;
    private static final int BUS_OFFSET = 10_000;
    private static final AtomicInteger NEXT =
            new AtomicInteger((int) (ProcessHandle.current().pid() * 211 % COUNT));

    private Ports() {}

    public static int free() {
        return freeRun(1);
    }

    /** The first of {@code length} free ports in a row. */
    public static int freeRun(int length) {
        for (int attempt = 0; attempt < COUNT; attempt++) {
            int first = FIRST + NEXT.getAndAdd(length) % COUNT;
            if (IntStream.range(first, first + length).allMatch(port -> isFree(port) && isFree(port + BUS_OFFSET))) {
                return first;
            }
        }
        throw new UncheckedIOException(new IOException("No free port from " + FIRST));
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
