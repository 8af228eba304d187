package dev.baton.bootstrap.benchmark.peers;

import io.r2dbc.spi.Connection;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.Result;
import io.r2dbc.spi.Statement;
import java.util.UUID;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Stores the session in a row of an unlogged table, with one prepared update over R2DBC per
 * heartbeat.
 */
final class PostgresStore implements Peer.SessionStore {
  private final ConnectionFactory pool;

  PostgresStore(String address) {
    pool = ConnectionFactories.get(address);
    executeStatement(
            connection ->
                connection.createStatement(
                    "create unlogged table peer_sessions (id text primary key, iam_id text, task"
                        + " text, case_id text, last bigint, gap bigint, total bigint) with"
                        + " (fillfactor = 50)"),
            Result::getRowsUpdated)
        .block();
  }

  @Override
  public Mono<String> startSession(String user, String task, String caseId, long now) {
    String id = UUID.randomUUID().toString();
    return executeStatement(
            connection ->
                connection
                    .createStatement("insert into peer_sessions values ($1, $2, $3, $4, $5, 0, 0)")
                    .bind(0, id)
                    .bind(1, user)
                    .bind(2, task)
                    .bind(3, caseId)
                    .bind(4, now),
            Result::getRowsUpdated)
        .thenReturn(id);
  }

  @Override
  public Mono<Peer.Credit> processHeartbeat(String id, long now) {
    return executeStatement(
        connection ->
            connection
                .createStatement(
                    """
                    update peer_sessions set last = $2,
                      gap = case when $2 - last <= $3 then $2 - last else 0 end,
                      total = total + case when $2 - last <= $3 then $2 - last else 0 end
                    where id = $1 returning total, gap, iam_id, task
                    """)
                .bind(0, id)
                .bind(1, now)
                .bind(2, Peer.MAX_GAP_MS),
        result ->
            result.map(row ->
                new Peer.Credit(
                    id,
                    row.get(2, String.class),
                    row.get(3, String.class),
                    row.get(0, Long.class),
                    row.get(1, Long.class))));
  }

  private <T> Mono<T> executeStatement(
      Function<Connection, Statement> statement, Function<Result, Publisher<T>> reader) {
    return Flux.usingWhen(
            pool.create(),
            connection -> Flux.from(statement.apply(connection).execute()).flatMap(reader),
            Connection::close)
        .singleOrEmpty();
  }
}
