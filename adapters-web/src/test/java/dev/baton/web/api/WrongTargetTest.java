package dev.baton.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.AbstractWebTest;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests well-formed requests that target the wrong task or user. */
class WrongTargetTest extends AbstractWebTest {

  @ParameterizedTest
  @CsvSource({
    "check-in-daily/sessions, POST /api/growth/tasks/check-in-daily/check-ins",
    "case-view-daily/check-ins, POST /api/growth/tasks/case-view-daily/sessions",
    "quiz-weekly/sessions, 'quiz.passed'' with POST /api/admin/events'",
    "check-in-streak/check-ins, Complete the task 'check-in-daily'"
  })
  void namesExpectedRequestInWrongEvaluatorProblem(String path, String expectedAdvice) {
    assertThat(
            user.post("/api/growth/tasks/" + path, Map.of("case_id", "case"))
                .assertProblem(409, "wrong_evaluator"))
        .contains(expectedAdvice);
  }

  @ParameterizedTest
  @ValueSource(strings = {"domain_id=", "domain_id", "task_key=case-view-daily"})
  void rejectsErasureWithAmbiguousQuery(String query) {
    user.post("/api/growth/tasks/check-in-daily/check-ins", "").assertOk();

    backend
        .send("DELETE", "/api/admin/users/" + iamId + "?" + query, "")
        .assertProblem(400, "invalid_request");

    assertThat(user.getBalance()).isEqualTo(2);
  }
}
