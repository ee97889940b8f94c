package io.cachelab.app.shop.postgres;

import static java.util.Objects.requireNonNullElse;

import io.cachelab.app.database.SlowDatabase;
import io.cachelab.app.http.Problem;
import io.cachelab.app.replica.ReplicaSettings;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import io.vertx.mutiny.sqlclient.SqlClient;
import io.vertx.mutiny.sqlclient.Tuple;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.PoolOptions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Connects when first needed, so a replica starts without PostgreSQL. Trouble with it fails a query with a 503. */
@Singleton
public final class Postgres {
    private static final Logger LOG = Logger.getLogger(Postgres.class);
    private static final int CONNECTIONS = 16;
    private static final int HOUSEKEEPING_CONNECTIONS = 2;
    private static final int MAX_WAITING = 5_000;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration IDLE = Duration.ofSeconds(60);
    private static final String UNSET = "POSTGRES_URL is not set";

    /** {@code migrated} succeeds once the tables exist. */
    private record Server(Pool shop, Pool housekeeping, Supplier<Uni<Void>> migrated) {}

    private final SlowDatabase database;
    private final @Nullable Server server;
    private volatile Optional<String> problem = Optional.empty();
    private volatile boolean checked;

    Postgres(Vertx vertx, ReplicaSettings settings, SlowDatabase database) {
        this.database = database;
        this.server = settings.postgresUrl().map(url -> open(vertx, parse(url))).orElse(null);
    }

    private static PgConnectOptions parse(String url) {
        try {
            return PgConnectOptions.fromUri(url);
        } catch (IllegalArgumentException holdsThePassword) {
            throw new IllegalArgumentException("POSTGRES_URL must look like postgresql://user:password@host:port/db");
        }
    }

    private static Server open(Vertx vertx, PgConnectOptions options) {
        options.setCachePreparedStatements(true)
                .addProperty("statement_timeout", String.valueOf(TIMEOUT.toMillis()))
                // A frozen replica must not keep a product's row locked.
                .addProperty("idle_in_transaction_session_timeout", String.valueOf(TIMEOUT.toMillis() / 2))
                .setConnectTimeout((int) CONNECT_TIMEOUT.toMillis())
                // The pool closes idle connections sooner, so this ends only those whose peer has vanished.
                .setReadIdleTimeout((int) IDLE.multipliedBy(2).toSeconds());
        PgConnectOptions chores = new PgConnectOptions(options)
                // If a crash brings back a row that housekeeping removed, it is only delivered again.
                .addProperty("synchronous_commit", "off")
                // The outbox is nearly always empty, and a plan kept from then would crawl through a backlog.
                .addProperty("plan_cache_mode", "force_custom_plan");
        Pool housekeeping = pool(vertx, chores, HOUSEKEEPING_CONNECTIONS);
        return new Server(
                pool(vertx, options, CONNECTIONS), housekeeping, new Schema(vertx, options, housekeeping)::migrated);
    }

    private static Pool pool(Vertx vertx, PgConnectOptions options, int size) {
        PoolOptions limits = new PoolOptions()
                .setMaxSize(size)
                .setMaxWaitQueueSize(MAX_WAITING)
                .setConnectionTimeout((int) TIMEOUT.toSeconds())
                .setIdleTimeout((int) IDLE.toSeconds());
        return Pool.newInstance(io.vertx.sqlclient.Pool.pool(vertx, options, limits));
    }

    /** One statement, which passes through the slow database's queue, counters and delay. */
    public Uni<List<Row>> query(String sql, Tuple arguments) {
        return database.query(() -> queryAtOnce(sql, arguments));
    }

    /** The same, past the slow database. */
    public Uni<List<Row>> queryAtOnce(String sql, Tuple arguments) {
        return on(Server::shop, pool -> rowsOnOwnConnection(pool, sql, arguments));
    }

    /** Counts as one query. The delay follows the commit, so it holds no lock. */
    public <T> Uni<T> transaction(Function<SqlClient, Uni<T>> work) {
        return database.query(() -> on(Server::shop, pool -> pool.withTransaction(work::apply)));
    }

    /** For the outbox: on connections of its own, so that it never waits behind customers. */
    public Uni<List<Row>> housekeeping(String sql, Tuple arguments) {
        return on(Server::housekeeping, pool -> rowsOnOwnConnection(pool, sql, arguments))
                .onItemOrFailure()
                .invoke((rows, failure) -> note(Optional.ofNullable(failure).map(Throwable::getMessage)));
    }

    public static Uni<List<Row>> rows(SqlClient client, String sql, Tuple arguments) {
        return client.preparedQuery(sql)
                .execute(arguments)
                .map(rows -> rows.stream().toList());
    }

    /** A query sent straight to the pool leaves its timer running if it cannot connect, and that logs a stack trace. */
    static Uni<List<Row>> rowsOnOwnConnection(Pool pool, String sql, Tuple arguments) {
        return pool.withConnection(connection -> rows(connection, sql, arguments));
    }

    private <T> Uni<T> on(Function<Server, Pool> pool, Function<Pool, Uni<T>> work) {
        Server known = server;
        if (known == null) {
            return Uni.createFrom().failure(Problem.unavailable("The shop has no database: " + UNSET));
        }
        return Uni.createFrom()
                .deferred(() -> known.migrated().get())
                .chain(() ->
                        work.apply(pool.apply(known)).ifNoItem().after(TIMEOUT).fail())
                .onFailure(failure -> !(failure instanceof Problem))
                .transform(failure -> Problem.unavailable(
                        "PostgreSQL failed: " + requireNonNullElse(failure.getMessage(), "no answer in time")));
    }

    private void note(Optional<String> now) {
        if (now.isPresent() != problem.isPresent()) {
            LOG.info(now.orElse("PostgreSQL answers"));
        }
        problem = now;
        checked = true;
    }

    /** What the latest housekeeping query found wrong. */
    public Optional<String> problem() {
        return problem;
    }

    String state() {
        return checked ? problem.orElse("ok") : "connecting";
    }
}
