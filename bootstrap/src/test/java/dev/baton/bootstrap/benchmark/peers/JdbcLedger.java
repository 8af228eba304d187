package dev.baton.bootstrap.benchmark.peers;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Executors;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Stores awards durably in three tables, using plain JDBC and one thread per connection. */
final class JdbcLedger {
  private final HikariDataSource pool = new HikariDataSource();
  private final Scheduler scheduler = Schedulers.fromExecutor(Executors.newFixedThreadPool(10));

  JdbcLedger(String url) throws SQLException {
    pool.setJdbcUrl(url);
    try (Connection connection = pool.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute(
          """
          create table completions (iam_id text, task text, day date, completed_at bigint, primary key (iam_id, task, day));
          create table balances (iam_id text primary key, balance bigint);
          create table ledger (id bigserial primary key, iam_id text, task text, amount bigint, entered_at bigint);
          create index on ledger (iam_id, id);
          """);
    }
  }

  /** Returns the time at which {@code user} completed {@code task} today, or 0 if they have not. */
  Mono<Long> findCompletedAt(String user, String task) {
    return Mono.fromCallable(
            () -> {
              try (Connection connection = pool.getConnection();
                  PreparedStatement query =
                      prepareStatement(
                          connection,
                          "select completed_at from completions where iam_id = ? and task = ? and"
                              + " day = current_date",
                          user,
                          task);
                  ResultSet row = query.executeQuery()) {
                return row.next() ? row.getLong(1) : 0;
              }
            })
        .subscribeOn(scheduler);
  }

  /** Awards the points unless the task is already completed today, and returns true if it did. */
  Mono<Boolean> awardPoints(String user, String task, long now) {
    return Mono.fromCallable(
            () -> {
              try (Connection connection = pool.getConnection()) {
                connection.setAutoCommit(false);
                boolean inserted =
                    executeUpdate(
                        connection,
                        "insert into completions values (?, ?, current_date, ?) on conflict do"
                            + " nothing",
                        user,
                        task,
                        now);
                if (inserted) {
                  executeUpdate(
                      connection,
                      "insert into balances values (?, 10) on conflict (iam_id) do update set"
                          + " balance = balances.balance + 10",
                      user);
                  executeUpdate(
                      connection,
                      "insert into ledger (iam_id, task, amount, entered_at) values (?, ?, 10, ?)",
                      user,
                      task,
                      now);
                }
                connection.commit();
                return inserted;
              }
            })
        .subscribeOn(scheduler);
  }

  private static boolean executeUpdate(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = prepareStatement(connection, sql, values)) {
      return statement.executeUpdate() > 0;
    }
  }

  private static PreparedStatement prepareStatement(
      Connection connection, String sql, Object... values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }
}
