package dev.baton.bootstrap.operations;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.faults.PostgresServer;
import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.persistence.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes a version's backups with the procedure in {@code docs/operations.md}. It runs only when
 * selected by name.
 */
class NewFixture {
  private static final JsonMapper JSON = JsonMapper.shared();

  @Test
  void writesFixtureCoveringEveryTableAndEvaluator() throws IOException {
    Path directory =
        Files.createDirectories(
            StoredDataIT.FIXTURE_DIRECTORY.resolve(
                requireNonNull(
                    System.getProperty("baton.fixture"), "Set -Dbaton.fixture to the version")));
    try (TestDatabase h2 = TestDatabase.createH2();
        OutputStream copy =
            new GZIPOutputStream(Files.newOutputStream(directory.resolve("baton.mv.db.gz")))) {
      JSON.writeValue(directory.resolve("h2.json"), SampleHistory.write(h2));
      Files.copy(StoredDataIT.getDatabaseFile(h2), copy);
    }
    try (PostgresServer cluster = new PostgresServer()) {
      JSON.writeValue(
          directory.resolve("postgres.json"), SampleHistory.write(cluster.getDatabase()));
      // Older versions of psql do not support these two commands.
      Files.writeString(
          directory.resolve("postgres.sql"),
          cluster
              .runProgram("pg_dump", "--no-owner")
              .replaceAll("(?m)^\\\\(un)?restrict .*\n", ""));

      JdbcTemplate sql = new JdbcTemplate(new DriverManagerDataSource(cluster.getDatabase().url()));
      assertThat(
              sql.queryForList(
                  "select tablename from pg_tables where schemaname = 'public'", String.class))
          .isNotEmpty()
          .allSatisfy(table ->
              assertThat(sql.queryForList("select 1 from " + table)).as(table).isNotEmpty());
      try (Node node = Node.start(cluster.getDatabase(), new TestClock())) {
        assertThat(
                sql.queryForList(
                    "select distinct definition::json->>'evaluator' from tasks join standings using"
                        + " (task_key)"))
            .hasSameSizeAs(node.getBean(EvaluatorRegistry.class).types());
      }
    }
  }
}
