package io.cachelab.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A wire to a server that a test can cut, while the server runs on. */
public final class TcpProxy implements AutoCloseable {
    private interface Work {
        void run() throws IOException;
    }

    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private boolean cut;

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
        Socket server = new Socket(InetAddress.getByName(host), port);
        pump(client, server);
        pump(server, client);
    }

    private void pump(Socket from, Socket to) throws IOException {
        sockets.add(from);
        to.setTcpNoDelay(true);
        inBackground(() -> from.getInputStream().transferTo(to.getOutputStream()), () -> hangUp(to));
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
