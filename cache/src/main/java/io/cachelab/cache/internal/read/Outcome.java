package io.cachelab.cache.internal.read;

import io.cachelab.cache.Answer;
import io.cachelab.cache.Count;
import io.cachelab.cache.Source;
import io.cachelab.cache.internal.entry.Value;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;

/**
 * How a read ended. A failed load is an outcome too, because it is counted like any other.
 *
 * @param withheld whether the value is for the reader that loaded it alone
 */
record Outcome<V>(Count count, AsyncResult<Value<V>> result, boolean withheld) {
    static <V> Outcome<V> of(Count count, Value<V> value) {
        return new Outcome<>(count, Future.succeededFuture(value), false);
    }

    /** The same for a reader that shared the load. */
    Future<Outcome<V>> asJoin() {
        return new Outcome<>(Count.JOINS, result, false).asFuture();
    }

    Outcome<V> withheldIf(boolean condition) {
        return new Outcome<>(count, result, condition);
    }

    boolean isForAll() {
        return result.succeeded() && !withheld;
    }

    Future<Outcome<V>> asFuture() {
        return Future.succeededFuture(this);
    }

    Future<Answer<V>> answer() {
        Source source =
                switch (count) {
                    case REDIS_HITS -> Source.CACHE;
                    case STALE_HITS -> Source.STALE;
                    default -> Source.DATABASE;
                };
        return result.succeeded()
                ? Future.succeededFuture(new Answer<>(result.result().item(), source))
                : Future.failedFuture(result.cause());
    }
}
