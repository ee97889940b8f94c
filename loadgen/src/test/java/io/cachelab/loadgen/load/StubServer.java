package io.cachelab.loadgen.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cachelab.loadgen.cli.Pause;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ServerSocketFactory;

/** A server that answers each request with whatever bytes the test gives it. */
final class StubServer implements AutoCloseable {
    static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
    /** Ends a reply after which the stub hangs up. */
    static final String HANG_UP = "<hang up>";

    final List<String> requests = Collections.synchronizedList(new ArrayList<>());
    final AtomicInteger connections = new AtomicInteger();
    private final ServerSocket server;
    private final IntFunction<String> reply;
    private final AtomicInteger count = new AtomicInteger();

    /** {@code reply} is given the request's number, and may take its time. */
    StubServer(IntFunction<String> reply) throws IOException {
        this(ServerSocketFactory.getDefault(), reply);
    }

    StubServer(ServerSocketFactory sockets, IntFunction<String> reply) throws IOException {
        this.server = sockets.createServerSocket(0, 100, InetAddress.getLoopbackAddress());
        this.reply = reply;
        inBackground(() -> {
            while (true) {
                Socket socket = server.accept();
                connections.incrementAndGet();
                inBackground(() -> serve(socket));
            }
        });
    }

    static String after(long millis, String reply) {
        Pause.of(Duration.ofMillis(millis));
        return reply;
    }

    String url() {
        return "http://127.0.0.1:" + port() + "/";
    }

    int port() {
        return server.getLocalPort();
    }

    private Void serve(Socket socket) throws IOException {
        try (socket) {
            socket.setTcpNoDelay(true);
            var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            while (true) {
                String head = in.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
                if (head.isEmpty()) {
                    return null;
                }
                StringBuilder request = new StringBuilder(head).append("\n\n");
                Matcher length = Pattern.compile("Content-Length: (\\d+)").matcher(head);
                for (int left = length.find() ? Integer.parseInt(length.group(1)) : 0; left > 0; left--) {
                    request.append((char) in.read());
                }
                requests.add(request.toString());
                String answer = reply.apply(count.getAndIncrement());
                socket.getOutputStream().write(answer.replace(HANG_UP, "").getBytes(ISO_8859_1));
                if (answer.endsWith(HANG_UP)) {
                    return null;
                }
            }
        }
    }

    private static void inBackground(Callable<Void> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
