package dev.baton.bootstrap.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that a failed startup logs its cause and no secret. */
class FailedStartIT {
  private static final String SECRET = "hunter2-hunter2";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --baton.identity.secret=%s                                    | baton.identity.secret
          --baton.api-keys=%s                                           | baton.api-keys
          --baton.signing.keys=%s                                       | baton.signing.keys
          --baton.signing.keys[1]=%s                                    | baton.signing.keys
          --baton.signing=%s                                            | baton.signing
          --baton.webhooks[0].secret=%s                                 | baton.webhooks
          --baton.webhooks[1].secret=%s                                 | baton.webhooks
          --baton.webhooks.secret=%s                                    | baton.webhooks
          --spring.datasource.url=postgres://me:%s@127.0.0.1/db         | spring.datasource.url
          --spring.datasource.url=jdbc:postgresql://me:%s@127.0.0.1/db  | spring.datasource.url
          --spring.datasource.url=jdbc:postgresql://127.0.0.1?password=%s   | spring.datasource.url
          --spring.datasource.url=jdbc:postgresql://127.0.0.1:x/db?password=%s | spring.datasource.url
          """)
  void reportsInvalidSettingWithoutValue(String argument, String cause) {
    try (TestDatabase database = TestDatabase.createH2()) {
      assertThat(captureStartupFailureLog(database, argument.formatted(SECRET)))
          .contains(cause)
          .doesNotContain(SECRET);
    }
  }

  @Test
  void databaseFailureLogsNoPasswordOrKey() throws Exception {
    try (PostgresServer cluster = new PostgresServer()) {
      TestDatabase database = cluster.getDatabase();
      assertThat(
              captureStartupFailureLog(
                  database, "--spring.datasource.url=" + database.url() + SECRET))
          .contains("password authentication failed")
          .doesNotContain(cluster.getPassword(), SECRET);

      Node.start(database, new TestClock()).close();
      cluster.runProgram(
          "psql",
          "-c",
          "delete from shared_secret; alter table shared_secret add constraint refuse check"
              + " (false)");
      assertThat(captureStartupFailureLog(database))
          .contains("refuse")
          .doesNotContain(cluster.getPassword())
          .doesNotContainPattern("[0-9a-f]{64}");

      cluster.stop();
      assertThat(captureStartupFailureLog(database))
          .contains("refused")
          .doesNotContain(cluster.getPassword());
    }
  }

  /** Returns the log of a failing startup, at the jar's default log levels. */
  private static String captureStartupFailureLog(TestDatabase database, String... arguments) {
    String[] allArguments =
        Stream.concat(
                Stream.of("--logging.level.root=info", "--logging.level.org.flywaydb=info"),
                Stream.of(arguments))
            .toArray(String[]::new);
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream out = System.out;
    System.setOut(new PrintStream(log, true, UTF_8));
    try {
      assertThatThrownBy(() -> Node.start(database, new TestClock(), allArguments).close());
    } finally {
      System.setOut(out);
    }
    return log.toString(UTF_8);
  }
}
