package io.cachelab.loadgen.load;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One HTTP/1.1 connection, with one request at a time. It opens again when it is next needed. Use it on its loop. */
public final class HttpConnection {
    private static final int MAX_HEAD_BYTES = 256 << 10;

    /** Hears how a request ends: {@code answered} or {@code failed}, once. */
    public interface Listener {
        /** The next piece of the body, valid only during the call. */
        default void content(ByteBuf piece) {}

        void answered(int status);

        void failed(String cause);
    }

    private final Transport transport;
    private final ResolvedServer server;
    private final boolean keepAlive;
    private @Nullable Socket socket;

    public HttpConnection(Transport transport, ResolvedServer server, boolean keepAlive) {
        this.transport = transport;
        this.server = server;
        this.keepAlive = keepAlive;
    }

    /** Connects, if need be, ahead of the first request. */
    public Future<Channel> open() {
        return socket().ready;
    }

    public void send(RequestEncoder requests, String target, Listener listener) {
        socket().send(requests, target, listener);
    }

    /** Hangs up. The listener of a request under way hears nothing more. */
    public void abort() {
        if (socket != null) {
            socket.listener = null;
            socket.close();
        }
    }

    private Socket socket() {
        if (socket != null) {
            return socket;
        }
        Socket fresh = new Socket();
        socket = fresh;
        fresh.connect();
        return fresh;
    }

    /** The innermost message, without the address that Netty appends. */
    static String describe(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String message = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        return message.substring(0, Math.min(message.length(), 120)).replaceFirst("^\\w+\\(\\.\\.\\) failed.*?: ", "");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Netty's futures here are observed by listeners or not at all.
    private final class Socket extends ChannelInboundHandlerAdapter {
        private final Promise<Channel> ready = transport.loop().newPromise();
        private @Nullable Channel channel;
        private @Nullable Listener listener;
        private boolean head;
        private int status;
        private boolean reusable;

        void connect() {
            ChannelFuture connecting = transport.connect(server.address(), new ChannelInitializer<>() {
                @Override
                protected void initChannel(Channel opened) {
                    if (server.tls() != null) {
                        opened.pipeline()
                                .addLast(server.tls()
                                        .newHandler(
                                                opened.alloc(),
                                                server.endpoint().host(),
                                                server.endpoint().port()));
                    }
                    opened.pipeline().addLast(new Decoder(), Socket.this);
                }
            });
            channel = connecting.channel();
            connecting.addListener(connected -> {
                SslHandler tls =
                        connected.isSuccess() ? connecting.channel().pipeline().get(SslHandler.class) : null;
                (tls == null ? connecting : tls.handshakeFuture()).addListener(done -> {
                    if (done.isSuccess()) {
                        ready.trySuccess(connecting.channel());
                    } else {
                        close();
                        ready.tryFailure(done.cause());
                    }
                });
            });
        }

        void send(RequestEncoder requests, String target, Listener waiting) {
            listener = waiting;
            head = requests.isHead();
            if (ready.isSuccess()) {
                Channel open = ready.getNow();
                open.writeAndFlush(requests.encode(open.alloc(), target), open.voidPromise());
                return;
            }
            ready.addListener(done -> {
                if (!done.isSuccess()) {
                    fail(describe(done.cause()));
                } else if (listener != null) {
                    send(requests, target, listener);
                }
            });
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            try {
                read((HttpObject) message);
            } catch (ClassCastException upgraded) {
                fail("the server switched to another protocol");
            } finally {
                ReferenceCountUtil.release(message);
            }
        }

        private void read(HttpObject part) {
            Listener waiting = listener;
            if (waiting == null || part.decoderResult().isFailure()) {
                fail("the reply is not valid HTTP");
                return;
            }
            if (part instanceof HttpResponse response) {
                status = response.status().code();
                reusable = keepAlive && HttpUtil.isKeepAlive(response);
            }
            if (part instanceof HttpContent piece) {
                waiting.content(piece.content());
            }
            // A 1xx is only a preamble to the reply.
            if (part instanceof LastHttpContent && status >= 200) {
                listener = null;
                if (!reusable) {
                    close();
                }
                waiting.answered(status);
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            fail("the server closed the connection");
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            fail(describe(cause));
        }

        private void fail(String cause) {
            Listener waiting = listener;
            listener = null;
            close();
            if (waiting != null) {
                waiting.failed(cause);
            }
        }

        void close() {
            if (equals(socket)) {
                socket = null;
            }
            if (channel != null && channel.isRegistered()) {
                channel.close();
            }
        }

        private final class Decoder extends HttpResponseDecoder {
            Decoder() {
                super(new HttpDecoderConfig()
                        .setMaxHeaderSize(MAX_HEAD_BYTES)
                        .setMaxChunkSize(Integer.MAX_VALUE)
                        .setHeadersFactory(
                                DefaultHttpHeadersFactory.headersFactory().withValidation(false)));
            }

            @Override
            protected boolean isContentAlwaysEmpty(HttpMessage message) {
                return head || super.isContentAlwaysEmpty(message);
            }

            /** A body that only the close ends is complete at the close, and there is nothing to send the next on. */
            @Override
            protected void decodeLast(ChannelHandlerContext context, ByteBuf rest, List<Object> out) throws Exception {
                reusable = false;
                super.decodeLast(context, rest, out);
            }
        }
    }
}
