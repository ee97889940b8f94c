package io.cachelab.cache.internal.redis;

import io.cachelab.cache.internal.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.tracing.TracingPolicy;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens a {@link Link}: connects twice, learns who the node is, and subscribes. */
public final class Dialer {
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(2);
    private static final Pattern RUN_ID = Pattern.compile("run_id:(\\p{XDigit}{16})");

    /** What to subscribe to on the node with a given epoch. */
    private final Function<String, List<String>> channels;

    private final Loop loop;
    private final RedisUrl url;
    private final NetClientOptions net;
    private final Duration timeout;
    private final KeyListener keys;
    private final RedisHealth health;

    public Dialer(
            Loop loop,
            RedisUrl url,
            NetClientOptions net,
            Duration timeout,
            Function<String, List<String>> channels,
            KeyListener keys,
            RedisHealth health) {
        this.loop = loop;
        this.url = url;
        this.net = new NetClientOptions(net).setSsl(url.usesTls()).setTcpNoDelay(true);
        if (net.getHostnameVerificationAlgorithm() == null) {
            this.net.setHostnameVerificationAlgorithm("HTTPS");
        }
        this.timeout = timeout;
        this.channels = channels;
        this.keys = keys;
        this.health = health;
    }

    List<String> seeds() {
        return url.seeds();
    }

    Future<Link> open(String address) {
        // A client for each link, because closing the client is the only way to close a held connection.
        Redis client = Redis.createClient(loop.vertx(), options(address));
        Promise<Link> opened = Promise.promise();
        Loop.Timer deadline = loop.after(
                HANDSHAKE_TIMEOUT, () -> opened.tryFail("no answer within " + HANDSHAKE_TIMEOUT.toSeconds() + " s"));
        connect(client)
                .compose(commands -> connect(client).compose(messages -> shakeHands(address, commands, messages)))
                .onFailure(opened::tryFail)
                .onSuccess(link -> {
                    if (!opened.tryComplete(link)) {
                        link.close("it opened too late");
                    }
                });
        return opened.future()
                .onComplete(ignored -> deadline.cancel())
                .onSuccess(link -> link.onClose(ignored -> client.close()))
                .onFailure(ignored -> client.close());
    }

    private static Future<RedisConnection> connect(Redis client) {
        // A failure here also fails the handshake, which reports it; the default handler would log a stack trace.
        return client.connect().map(connection -> connection.exceptionHandler(ignored -> {}));
    }

    private Future<Link> shakeHands(String address, RedisConnection commands, RedisConnection messages) {
        return commands.send(Request.cmd(Command.INFO).arg("server")).compose(info -> {
            Link.Node node = identify(address, info.toString());
            return messages.send(Request.cmd(Command.CLIENT).arg("ID")).compose(id -> {
                Inbox inbox = new Inbox(messages, id.toLong(), keys);
                return inbox.subscribe(channels.apply(node.epoch()))
                        .map(ignored -> new Link(node, commands, inbox, loop, timeout, health));
            });
        });
    }

    private Link.Node identify(String address, String info) {
        Matcher runId = RUN_ID.matcher(info);
        if (!runId.find() || info.contains("_mode:sentinel")) {
            throw new RedisUnavailable("it is a proxy or a Sentinel, and the cache needs a Redis primary");
        }
        boolean clustered = info.contains("_mode:cluster");
        if (!clustered && url.seeds().size() > 1) {
            throw new RedisUnavailable("the URL names several hosts, but this one is not part of a Redis Cluster");
        }
        return new Link.Node(address, runId.group(1), clustered);
    }

    private RedisOptions options(String address) {
        return new RedisOptions()
                .setConnectionString(url.connectionString(address))
                .setNetClientOptions(net)
                // With RESP3, a push that arrives among replies shifts them onto the wrong commands.
                .setPreferredProtocolVersion(ProtocolVersion.RESP2)
                .setMaxWaitingHandlers(Pipeline.MAX_PENDING)
                .setTracingPolicy(TracingPolicy.IGNORE)
                .setPoolName("cachelab")
                .setMaxPoolSize(2)
                .setPoolCleanerInterval(-1)
                .setPoolRecycleTimeout(-1);
    }
}
