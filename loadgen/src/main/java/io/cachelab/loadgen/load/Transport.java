package io.cachelab.loadgen.load;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** One event loop, on epoll where there is one. Its connections and their callbacks all run on that thread. */
public final class Transport implements AutoCloseable {
    private static final int CONNECT_TIMEOUT_MILLIS = 3000;

    private final EventLoopGroup group;
    private final Bootstrap bootstrap;

    public Transport() {
        ThreadFactory threads = new DefaultThreadFactory("load", true);
        group = Epoll.isAvailable() ? new EpollEventLoopGroup(1, threads) : new NioEventLoopGroup(1, threads);
        Class<? extends SocketChannel> socket = Epoll.isAvailable() ? EpollSocketChannel.class : NioSocketChannel.class;
        bootstrap = new Bootstrap()
                .group(group)
                .channel(socket)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS);
    }

    public EventLoop loop() {
        return group.next();
    }

    ChannelFuture connect(InetSocketAddress address, ChannelHandler initializer) {
        return bootstrap.clone().handler(initializer).connect(address);
    }

    @Override
    public void close() {
        group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
