package dev.baton.bootstrap.payments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bootstrap.support.Node;
import dev.baton.domain.TestClock;
import dev.baton.persistence.TestDatabase;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tests that an invalid stored task or a bug affects nothing else and is not reported as an outage.
 */
@ExtendWith(OutputCaptureExtension.class)
class CorruptDataIT {
  private static final String COUNT =
      "{'evaluator':'count','period':'ONCE','points':1,'event':'seen','need_count':1}";

  private final TestClock clock = new TestClock();
  @AutoClose private final TestDatabase database = TestDatabase.createH2();

  @Test
  void taskWithMissingEvaluatorIsReportedIsolatedAndCanBeDisabled(CapturedOutput log) {
    String validTask;
    String brokenTask;
    try (Node node = Node.start(database, clock)) {
      validTask = node.api().defineTask(COUNT);
      brokenTask = node.api().defineTask(COUNT);
      reportEvent(node.api(), "ada");
      createJdbcTemplate(node)
          .update(
              "update tasks set definition = replace(definition, '\"count\"', '\"quiz\"') where"
                  + " task_key = ?",
              brokenTask);
    }
    try (Node node = Node.start(database, clock)) {
      ApiClient backend = node.api().asBackend();
      ApiClient grace = node.api().asUser("grace");
      assertThat(
              grace
                  .get("/api/growth/tasks")
                  .assertOk()
                  .getNode("items")
                  .findValuesAsString("task_key"))
          .containsExactly(validTask);
      assertThat(reportEvent(backend, "grace").getLong("tasks")).isEqualTo(1);
      assertThat(backend.get("/api/admin/tasks").assertOk().getNode("items")).hasSize(2);
      assertThat(backend.get("/api/admin/users/ada").assertOk().getNode("progress/items"))
          .hasSize(2);
      assertThat(grace.startSession(brokenTask).assertProblem(409, "task_not_open"))
          .contains("quiz");
      assertThat(log.getAll()).containsPattern(brokenTask + ".*quiz");

      ApiResponse definition = backend.get("/api/admin/tasks/" + brokenTask).assertOk();
      assertThat(definition.getText("problem")).contains("quiz");
      ApiResponse disabled =
          backend.put(
              "/api/admin/tasks/" + brokenTask,
              ((ObjectNode) definition.parseJson()).put("enabled", false));
      assertThat(disabled.assertOk().getText("enabled")).isEqualTo("false");
      assertThat(disabled.getText("event")).isEqualTo("seen");
    }
  }

  @Test
  void unexpectedSaveErrorLogsAndReturns500WithAdvancedToken(CapturedOutput log) {
    try (Node node = Node.start(database, clock)) {
      ApiClient ada = node.api().asUser("ada");
      ApiResponse session =
          ada.startSession(
              ada.defineTask("{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':60}"));
      clock.advance(5000);
      session = ada.sendHeartbeat(session, "save", true).assertOk();
      createJdbcTemplate(node).update("update standings set evidence = X'7e'");
      clock.advance(5000);
      ApiResponse failed = ada.sendHeartbeat(session, "save", true);
      assertThat(failed.assertProblem(500, "internal_error")).doesNotContain("database");
      assertThat(log.getAll()).contains("ERROR", "IllegalArgumentException");
      assertThat(ada.sendHeartbeat(failed).assertOk().getLong("accumulated_ms")).isEqualTo(10_000);
    }
  }

  private static ApiResponse reportEvent(ApiClient api, String user) {
    return api.asBackend()
        .post("/api/admin/events", Map.of("event_id", "1", "name", "seen", "iam_id", user))
        .assertOk();
  }

  private static JdbcTemplate createJdbcTemplate(Node node) {
    return new JdbcTemplate(node.getBean(DataSource.class));
  }
}
