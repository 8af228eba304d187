package dev.baton.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.port.out.AccountRepository;
import dev.baton.application.port.out.WebhookOutbox;
import dev.baton.application.webhook.WebhookDelivery;
import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.AccountSnapshot;
import dev.baton.domain.account.CompletionSummary;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evidence.Evidence;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.task.AccountFetchPlan;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.task.TaskPeriod;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.domain.time.ZoneSetting;
import dev.baton.persistence.common.StoredEvidence;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Verifies the conversions of rows in the formats of 0.1.0 that the stored fixtures may not
 * contain.
 */
class CurrentFormatsMigrationTest {
  private static final UserId USER = new UserId("domain", "user");
  private static final Instant AT = TestClock.START;
  private static final String ZONES = "UTC Asia/Tokyo@" + AT.toEpochMilli();

  @ParameterizedTest
  @ValueSource(strings = {"h2", "postgres"})
  void convertsDefinitionsZonesEvidenceSummariesAndWebhookEvents(String databaseType) {
    try (TestDatabase database = TestDatabase.create(databaseType)) {
      try (PersistenceFixture before =
          PersistenceFixture.startWithArguments(
              Stream.concat(database.arguments().stream(), Stream.of("--spring.flyway.target=9"))
                  .toList())) {
        insertOldRows(before.getJdbcTemplate());
      }
      try (PersistenceFixture after = PersistenceFixture.startWithArguments(database.arguments())) {
        AccountSnapshot account =
            after
                .context()
                .getBean(AccountRepository.class)
                .readAccount(
                    USER,
                    catalog ->
                        AccountFetchPlan.forTaskPeriods(
                            catalog,
                            Stream.of("watch", "corrupt")
                                .map(key -> new TaskPeriod(TaskId.parse(key), LocalDate.EPOCH))
                                .toList()));
        Task task = account.catalog().getTask(new TaskKey("watch"));
        WebhookDelivery delivery =
            after
                .getTransactionRunner()
                .write(() -> after.context().getBean(WebhookOutbox.class).lockById("id"))
                .orElseThrow();

        assertThat(task.definition())
            .isEqualTo(
                TaskFixtures.parseDefinition(TaskFixtures.COVERAGE_TASK + "zone=Asia/Tokyo"));
        assertThat(account.catalog().getTask(new TaskKey("corrupt")).isEnabled()).isFalse();
        assertThat(List.of(task.zoneHistory().changes(), account.profile().zoneHistory().changes()))
            .containsOnly(
                List.of(
                    new ZoneHistory.Change(
                        new ZoneSetting("Asia/Tokyo"), Instant.parse("2026-11-04T00:00:00Z"))));
        CompletionSummary paid =
            new CompletionSummary(
                "Title at the time",
                Duration.ofSeconds(30),
                0,
                0,
                Optional.empty(),
                Duration.ZERO,
                0);
        assertThat(account.progressByPeriod().values())
            .extracting(progress -> progress.completion().orElseThrow().summary())
            .containsExactlyInAnyOrder(
                paid,
                new CompletionSummary(
                    "corrupt", Duration.ofSeconds(30), 0, 0, Optional.empty(), Duration.ZERO, 0));
        assertThat(delivery.webhookEvent())
            .isEqualTo(
                new WebhookEvent.TaskCompleted(
                    USER,
                    AT,
                    AT,
                    task.getPeriodOn(LocalDate.EPOCH),
                    1,
                    20,
                    Optional.empty(),
                    paid,
                    Optional.empty()));
      }
    }
  }

  private static void insertOldRows(JdbcTemplate jdbc) {
    String insertTask =
        "insert into tasks (task_key, definition, zones, owned_by, enabled) values (?, ?, ?, 'API',"
            + " true)";
    jdbc.update(
        insertTask,
        "watch",
        """
        {"task_key":"watch","title":"watch","evaluator":"coverage","period":"ONCE","points":20,"max_gap_ms":15000,
         "duration_seconds":100.0,"need_percent":95,"max_rate":2.0,"zone":"Asia/Tokyo","cases":["case "],"enabled":true}
        """,
        ZONES);
    jdbc.update(insertTask, "corrupt", "{{", "default");
    jdbc.update(
        "insert into accounts (id, domain_id, iam_id, zones, balance, lifetime, entries) values (1,"
            + " 'domain', 'user', ?, 20, 20, 1)",
        ZONES);
    OffsetDateTime at = AT.atOffset(ZoneOffset.UTC);
    byte[] evidence =
        StoredEvidence.serialize(
            Evidence.of(Evidence.TIME, Spans.between(AT.minusSeconds(30), AT.plusSeconds(9))));
    for (String task : List.of("watch", "corrupt")) {
      jdbc.update(
          "insert into standings (id, account_id, task_key, period_start, begun_at, evidence)"
              + " values (?, 1, ?, ?, ?, ?)",
          task.length(),
          task,
          LocalDate.EPOCH,
          at,
          Arrays.copyOfRange(evidence, 1, evidence.length));
      jdbc.update(
          "insert into completions (id, account_id, task_key, period_start, completed_at, points,"
              + " evaluator, settings) values (?, 1, ?, ?, ?, 20, 'coverage', '{}')",
          task.length(),
          task,
          LocalDate.EPOCH,
          at);
    }
    jdbc.update(
        "insert into ledger values (1, 1, 1, ?, 20, 'Title at the time', 'watch', null, 20, 20,"
            + " null)",
        at);
    jdbc.update(
        "insert into outbox values (1, 1, 'id', 'endpoint', 'task.completed', ?, ?, null, 0, null)",
        """
        {"domain_id":"domain","iam_id":"user","task_key":"watch","period_start":"1970-01-01","points":20,"reason":null}
        """,
        at);
  }
}
