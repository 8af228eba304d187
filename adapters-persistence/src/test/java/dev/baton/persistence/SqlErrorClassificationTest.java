package dev.baton.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.persistence.EntityManager;
import jakarta.persistence.TransactionRequiredException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Verifies that an outage is reported as such, once, and that no other failure is. */
@ExtendWith(OutputCaptureExtension.class)
class SqlErrorClassificationTest {
  private static final String UNAVAILABLE_MESSAGE = "The database is unavailable";
  private static final String SENSITIVE_VALUE = "a-private-value";

  private TestDatabase database;
  private PersistenceFixture fixture;

  @AfterEach
  void closeFixture() {
    if (fixture != null) {
      fixture.close();
      database.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          h2       | 23505 | insert into notes values (?)
          postgres | 23505 | insert into notes values (?)
          h2       | 22018 | select cast(cast(? as varchar) as integer)
          postgres | 22P02 | select cast(cast(? as varchar) as integer)
          h2       | 90053 | select (select note from notes union all select cast(? as varchar))
          postgres | 21000 | select (select note from notes union all select cast(? as varchar))
          postgres | 0A000 | select count(*) from notes where note = ? for update
          """)
  void reportsInvalidStatementWithSqlStateAndWithoutValues(
      String databaseType, String sqlState, String sql, CapturedOutput log) {
    startFixture(databaseType);

    Throwable failure =
        catchThrowable(() -> fixture.getTransactionRunner().write(() -> executeSql(sql)));

    assertThat(failure).hasMessageContainingAll(sqlState, sql.substring(0, 12));
    assertThat(Throwables.getStackTrace(failure) + log.getAll())
        .contains("SqlErrorClassificationTest.executeSql")
        .doesNotContain(SENSITIVE_VALUE, UNAVAILABLE_MESSAGE);
  }

  @Test
  void rejectsWriteInsideReadTransaction() {
    startFixture("postgres");

    assertThatThrownBy(() ->
            fixture
                .getTransactionRunner()
                .read(() -> executeSql("delete from notes where note = ?")))
        .isInstanceOf(TransactionRequiredException.class);
  }

  @Test
  void propagatesOriginalExceptionWhenRollbackFails() {
    startFixture("postgres");
    RuntimeException failure = new ArithmeticException();

    assertThatThrownBy(() ->
            fixture
                .getTransactionRunner()
                .write(() -> {
                  assertThatThrownBy(() ->
                      fixture
                          .getJdbcTemplate()
                          .execute("select pg_terminate_backend(pg_backend_pid())"));
                  throw failure;
                }))
        .isSameAs(failure);
  }

  @ParameterizedTest
  @ValueSource(strings = {"08006", "53100", "57P01", "58030", "25006", "40P01"})
  void logsWriteOutageOnceWhileReadsSucceed(String sqlState, CapturedOutput log) {
    startFixture("h2");

    for (int call = 0; call < 3; call++) {
      assertThatThrownBy(() -> fixture.getTransactionRunner().write(() -> throwSqlState(sqlState)))
          .hasMessageContaining(UNAVAILABLE_MESSAGE);
      fixture.getTransactionRunner().read(() -> true);
    }

    assertThat(log.getAll().lines().filter(line -> line.contains(UNAVAILABLE_MESSAGE))).hasSize(1);
  }

  @Test
  void retriesTransactionAfterConcurrencyConflict() {
    startFixture("h2");
    AtomicInteger attemptCount = new AtomicInteger();

    assertThat(
            fixture
                .getTransactionRunner()
                .write(() -> attemptCount.incrementAndGet() > 2 || throwSqlState("23505")))
        .isTrue();
  }

  @Test
  void keepsPreparedStatementsAndSessionSettingsOnDirectConnection() {
    startFixture("postgres");

    String prepared =
        fixture
            .getTransactionRunner()
            .write(() -> {
              for (int iteration = 0; iteration < 10; iteration++) {
                executeSql("select note from notes where note = ?");
              }
              return fixture
                  .getJdbcTemplate()
                  .queryForList("select statement from pg_prepared_statements")
                  .toString();
            });

    assertThat(prepared).contains("select note from notes");
    assertThat(
            fixture
                .getJdbcTemplate()
                .queryForObject("show idle_in_transaction_session_timeout", String.class))
        .isEqualTo("15s");
  }

  private void startFixture(String databaseType) {
    database = TestDatabase.create(databaseType);
    fixture = PersistenceFixture.startWithArguments(database.arguments());
    fixture.executeInTransaction("create table notes (note varchar primary key)");
    fixture.getTransactionRunner().write(() -> executeSql("insert into notes values (?)"));
  }

  private Object executeSql(String sql) {
    var query = fixture.context().getBean(EntityManager.class).createNativeQuery(sql);
    query.setParameter(1, SENSITIVE_VALUE);
    return sql.startsWith("select") ? query.getResultList() : query.executeUpdate();
  }

  private static boolean throwSqlState(String sqlState) {
    throw new IllegalStateException(new SQLException("A failure", sqlState));
  }
}
