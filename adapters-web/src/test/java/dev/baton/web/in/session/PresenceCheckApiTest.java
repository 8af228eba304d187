package dev.baton.web.in.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.port.out.SessionTokenCodec;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.session.Session;
import dev.baton.web.out.token.JwtSessionTokenCodec;
import dev.baton.web.support.AbstractWebTest;
import dev.baton.web.support.ApiResponse;
import dev.baton.web.support.WebTestServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PresenceCheckApiTest extends AbstractWebTest {
  private static final String TASK_TEMPLATE =
      "{'evaluator':'dwell','period':'ONCE','points':1,'need_seconds':600,'check_every_seconds':10%s}";

  @Test
  void issuesExpiresAnswersAndExportsPresenceCheck() {
    String task = anonymous.defineTask(TASK_TEMPLATE.formatted(",'check_window_seconds':5"));
    ApiResponse issued = sendHeartbeatAfter(10_000, user.startSession(task).assertOk());
    String checkId = issued.getText("check/id");
    assertThat(issued.getLong("check/expires_at")).isEqualTo(clock.millis() + 5000);
    assertThat(user.startSession(task).getText("check/id")).isEqualTo(checkId);

    ApiResponse missed = sendHeartbeatAfter(5001, issued);
    assertThat(missed.getText("outcome")).isEqualTo("check_missed");
    assertThat(missed.getLong("credited_ms")).isZero();
    assertThat(user.sendHeartbeat(missed, "answer", checkId).assertOk().parseJson().has("check"))
        .isFalse();

    assertThat(user.get("/api/growth/tasks/" + task).getText("checks/0/status"))
        .isEqualTo("missed");
    String exportPath = "/api/admin/exports/checks.csv?task_key=" + task;
    assertThat(backend.get(exportPath).assertOk().body().lines().skip(1))
        .singleElement()
        .asString()
        .endsWith(
            "\"2026-11-03T09:00:10Z\",\"2026-11-03T09:00:15Z\",\"2026-11-03T09:00:15.001Z\",\"missed\"");
    assertThat(backend.get(exportPath + "&to=2026-11-03T09:00:10Z").assertOk().body().lines())
        .hasSize(1);
  }

  @Test
  void hidesPresenceScheduleFromClient() {
    String task = anonymous.defineTask(TASK_TEMPLATE.formatted(""));
    SessionTokenCodec codec = server.getBean(SessionTokenCodec.class);
    SessionTokenCodec otherCodec =
        new JwtSessionTokenCodec(
            List.of(WebTestServer.SIGNING_KEY),
            "another-key-for-presence-checks-0123",
            TaskFixtures.EVALUATORS);
    String token = user.startSession(task).getText("session_id");
    Session session = codec.decode(token);
    Session otherSession = otherCodec.decode(token);

    assertThat(otherSession.presence()).isNotEqualTo(session.presence());
    assertThat(otherCodec.encode(otherSession)).isEqualTo(token);
    assertThat(otherSession.getNextHeartbeatDelay()).isEqualTo(session.getNextHeartbeatDelay());
  }

  @Test
  void keepsPresenceChecksInTokenDuringOutage() {
    String task = anonymous.defineTask(TASK_TEMPLATE.formatted(""));
    ApiResponse response = user.startSession(task).assertOk();
    memory.unavailable = true;
    for (int interval = 0; interval < 12; interval++) {
      response = sendHeartbeatAfter(10_000, response);
      response = user.sendHeartbeat(response, "answer", response.getText("check/id")).assertOk();
    }
    memory.unavailable = false;

    assertThat(user.sendHeartbeat(response, "save", true).getLong("accumulated_ms"))
        .isEqualTo(120_000);
    assertThat(user.get("/api/growth/tasks/" + task).getNode("checks").findValuesAsString("status"))
        .hasSize(12)
        .containsOnly("answered");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "check_every_seconds|\"evaluator\":\"checkin\",\"check_every_seconds\":9",
        "check_every_seconds|\"evaluator\":\"dwell\",\"need_seconds\":9,\"check_every_seconds\":0",
        "check_window_seconds|\"evaluator\":\"dwell\",\"need_seconds\":9,\"check_window_seconds\":0"
      })
  void rejectsInvalidPresencePolicy(String field, String fields) {
    ApiResponse response =
        backend.put(
            "/api/admin/tasks/" + iamId, "{\"period\":\"ONCE\",\"points\":1," + fields + "}");
    response.assertProblem(400, "invalid_request");
    assertThat(response.getText("field")).isEqualTo(field);
  }

  private ApiResponse sendHeartbeatAfter(long delayMillis, ApiResponse previous) {
    clock.advance(delayMillis);
    return user.sendHeartbeat(previous).assertOk();
  }
}
