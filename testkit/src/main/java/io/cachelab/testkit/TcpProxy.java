package io.cachelab.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** A wire to a server that a test can cut or lengthen, while the server runs on. */
public final class TcpProxy implements AutoCloseable {
    private static final Pattern SUBSCRIBE = Pattern.compile("\nsubscribe\r", Pattern.CASE_INSENSITIVE);

    private interface Work {
        void run() throws IOException;
    }

    private interface Receiver {
        void accept(byte[] chunk) throws IOException;
    }

    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silent = ConcurrentHashMap.newKeySet();
    private boolean cut;
    private volatile Duration replyDelay = Duration.ZERO;
    private volatile Duration messageDelay = Duration.ZERO;

    private TcpProxy(ServerSocket listener) {
        this.listener = listener;
    }

    public static TcpProxy to(String host, int port) {
        try {
            TcpProxy proxy = new TcpProxy(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));
            proxy.inBackground(() -> proxy.accept(host, port), () -> {});
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Closes every connection, and every new one until {@link #restore()}. */
    public synchronized void cut() {
        cut = true;
        sockets.forEach(this::hangUp);
    }

    public synchronized void restore() {
        cut = false;
    }

    /** The present connections pass nothing on any more, not even their end. New ones work. */
    public synchronized void silence() {
        silent.addAll(sockets);
    }

    /** Holds back everything that the server sends. Order and throughput are kept, as on a long wire. */
    public void delayReplies(Duration delay) {
        replyDelay = delay;
    }

    /** Holds back, by this much more, what Redis sends on connections that have subscribed. */
    public void delayMessages(Duration delay) {
        messageDelay = delay;
    }

    private void accept(String host, int port) throws IOException {
        while (!listener.isClosed()) {
            connect(listener.accept(), host, port);
        }
    }

    private synchronized void connect(Socket client, String host, int port) throws IOException {
        if (cut) {
            client.close();
            return;
        }
        Socket server;
        try {
            server = new Socket(InetAddress.getByName(host), port);
        } catch (ConnectException down) {
            client.close();
            return;
        }
        AtomicBoolean subscribed = new AtomicBoolean();
        DelayLine replies = new DelayLine(client.getOutputStream());
        pump(client, server, () -> hangUp(server), chunk -> {
            if (SUBSCRIBE
                    .matcher(new String(chunk, StandardCharsets.ISO_8859_1))
                    .find()) {
                subscribed.set(true);
            }
            server.getOutputStream().write(chunk);
        });
        pump(
                server,
                client,
                () -> replies.end(() -> hangUp(client)),
                chunk -> replies.write(chunk, subscribed.get() ? replyDelay.plus(messageDelay) : replyDelay));
    }

    private void pump(Socket from, Socket to, Runnable atEnd, Receiver receiver) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        InputStream input = from.getInputStream();
        inBackground(
                () -> {
                    byte[] buffer = new byte[16_384];
                    for (int length = input.read(buffer); length >= 0; length = input.read(buffer)) {
                        if (!silent.contains(from)) {
                            receiver.accept(Arrays.copyOf(buffer, length));
                        }
                    }
                },
                () -> {
                    if (!silent.contains(from)) {
                        atEnd.run();
                    }
                });
    }

    private void inBackground(Work work, Runnable atEnd) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
                atEnd.run();
            } catch (IOException closed) {
                atEnd.run();
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private void hangUp(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        cut();
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
