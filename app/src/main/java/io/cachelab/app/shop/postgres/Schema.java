package io.cachelab.app.shop.postgres;

import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Tuple;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgException;
import java.time.Duration;
import org.flywaydb.core.Flyway;
import org.postgresql.ds.PGSimpleDataSource;

/** Brings the tables up to date when PostgreSQL first answers. Flyway's lock lets replicas do so at the same time. */
final class Schema {
    /** The highest number in db/migration. A replica that finds it applied never loads Flyway or JDBC. */
    static final int LATEST = 2;

    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(10);
    private static final int MIGRATION_TIMEOUT_SECONDS = 120;
    private static final String UNDEFINED_TABLE = "42P01";

    private final Vertx vertx;
    private final PgConnectOptions options;
    private final Pool pool;
    private volatile Uni<Void> attempt;

    Schema(Vertx vertx, PgConnectOptions options, Pool pool) {
        this.vertx = vertx;
        this.options = options;
        this.pool = pool;
        this.attempt = newAttempt();
    }

    /** Callers share one attempt. A success is kept for good, and a failure for a second. */
    Uni<Void> migrated() {
        return attempt;
    }

    private Uni<Void> newAttempt() {
        return isCurrent()
                .chain(current -> current ? Uni.createFrom().voidItem() : migrateOnWorker())
                .onFailure()
                .invoke(() -> vertx.setTimer(PAUSE.toMillis(), timer -> attempt = newAttempt()))
                .memoize()
                .indefinitely();
    }

    private Uni<Boolean> isCurrent() {
        return Postgres.rowsOnOwnConnection(
                        pool,
                        "SELECT 1 FROM flyway_schema_history WHERE success AND version = $1",
                        Tuple.of(String.valueOf(LATEST)))
                .map(rows -> !rows.isEmpty())
                .onFailure(failure ->
                        failure instanceof PgException refusal && UNDEFINED_TABLE.equals(refusal.getSqlState()))
                .recoverWithItem(false)
                .ifNoItem()
                .after(CHECK_TIMEOUT)
                .fail();
    }

    private Uni<Void> migrateOnWorker() {
        return Uni.createFrom()
                .completionStage(() -> vertx.executeBlocking(this::migrate).toCompletionStage())
                .replaceWithVoid();
    }

    private int migrate() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {options.getHost()});
        source.setPortNumbers(new int[] {options.getPort()});
        source.setDatabaseName(options.getDatabase());
        source.setUser(options.getUser());
        source.setPassword(options.getPassword());
        source.setSocketTimeout(MIGRATION_TIMEOUT_SECONDS);
        return Flyway.configure(Schema.class.getClassLoader())
                .dataSource(source)
                .failOnMissingLocations(true)
                .load()
                .migrate()
                .migrationsExecuted;
    }
}
