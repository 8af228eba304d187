package dev.baton.bootstrap.payments;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that evidence counts only for the task settings under which it was collected. */
class TaskEditsIT extends AwardTestBase {
  private static final String DAILY = "{'evaluator':'checkin','period':'DAILY','points':0}";
  private static final String VIDEO =
      "{'evaluator':'coverage','period':'ONCE','points':5,'cases':['case-1'],'duration_seconds':20}";

  @Test
  void changingEventNameResetsProgress() {
    String task = defineCountTask(3);
    reportEvent(eventName, null);
    reportEvent(eventName, null);
    editTask(task, "event", eventName + ".bought");
    reportEvent(eventName + ".bought", null);
    assertThat(formatProgress(getTask(task))).isEqualTo("todo at 1 of 3");
    assertThat(user.getBalance()).isZero();
  }

  @Test
  void enablingDistinctResetsProgress() {
    String task = defineCountTask(3);
    reportEvent(eventName, "one");
    reportEvent(eventName, "one");
    editTask(task, "distinct", true);
    reportEvent(eventName, "one");
    assertThat(formatProgress(getTask(task))).isEqualTo("todo at 1 of 3");
  }

  @Test
  void changingStreakSourceResetsProgress() {
    String first = anonymous.defineTask(DAILY);
    String second = anonymous.defineTask(DAILY);
    String streak = defineStreak(first, 2);
    checkIn(user, first);
    editTask(streak, "of", second);
    clock.advance(Duration.ofDays(1));
    checkIn(user, second);
    assertThat(formatProgress(getTask(streak))).isEqualTo("todo at 1 of 2");
  }

  @Test
  void changingVideoCaseResetsCoverage() {
    String task = anonymous.defineTask(VIDEO);
    playTo(startSession(task), 10, true).assertOk();
    editTask(task, "cases", List.of("case-2"));
    assertThat(formatProgress(getTask(task))).isEqualTo("todo at 0 of 19000");
    assertThat(getTask(task).getNode("parts/spans")).isEmpty();
  }

  @Test
  void ignoresPlaybackAfterTaskCloses() {
    String task = anonymous.defineTask(VIDEO);
    ApiResponse session = playTo(startSession(task), 10, false);
    editTask(task, "closes_at", clock.millis());
    playTo(session, 20, false).assertProblem(409, "task_not_open");
    assertThat(user.getBalance()).isZero();
    assertThat(getTask(task).getLong("elapsed_seconds")).isEqualTo(10);
  }

  @Test
  void loweredTargetCompletesTaskOnNextRead() {
    String task = defineCountTask(5);
    List.of("a", "b", "c").forEach(subject -> reportEvent(eventName, subject));
    editTask(task, "need_count", 2);
    assertThat(getTask(task).getText("today_status")).isEqualTo("done");
    assertThat(user.getBalance()).isEqualTo(5);
  }

  @Test
  void completedStreakKeepsFullProgress() {
    String daily = anonymous.defineTask(DAILY);
    String streak = defineStreak(daily, 3);
    for (int day = 0; day < 3; day++) {
      checkIn(user, daily);
      clock.advance(Duration.ofDays(1));
    }
    clock.advance(Duration.ofDays(5));
    assertThat(formatProgress(getTask(streak))).isEqualTo("done at 3 of 3");
  }

  @Test
  void completionSurvivesEvidenceVersionChange() {
    String task = defineCountTask(1);
    reportEvent(eventName, null);
    editTask(task, "need_count", 2);
    editTask(task, "event", eventName + ".bought");
    assertThat(formatProgress(getTask(task))).isEqualTo("done at 2 of 2");
    reportEvent(eventName + ".bought", null);
    reportEvent(eventName + ".bought", null);
    assertThat(user.getBalance()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "ONCE, opens_at, 2026-12-01T00:00:00Z, 1999-01-01T00:00:00Z",
    "DAILY, opens_at, 2026-12-01T00:00:00Z, 1999-01-01T00:00:00Z",
    "DAILY, closes_at, 2026-10-01T00:00:00Z, 2026-10-01T12:00:00Z"
  })
  void rejectsWaiverOutsideTaskWindow(String period, String bound, String instant, String at) {
    String task =
        anonymous.defineTask(
            "{'evaluator':'checkin','period':'%s','points':5,'%s':'%s'}"
                .formatted(period, bound, instant));
    ApiResponse reply =
        backend.post(userPath + "/waivers", Map.of("task_key", task, "reason", "Why", "at", at));
    assertThat(reply.assertProblem(400, "invalid_request")).contains(instant);
    assertThat(reply.getText("field")).isEqualTo("at");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          need_seconds     | 'evaluator':'dwell','period':'DAILY','need_seconds':200000
          need_seconds     | 'evaluator':'dwell','period':'WEEKLY','need_seconds':700000
          need_seconds     | 'evaluator':'dwell','period':'ONCE','need_seconds':61,'opens_at':'2027-01-01T00:00Z','closes_at':'2027-01-01T00:01Z'
          duration_seconds | 'evaluator':'coverage','period':'ONCE','cases':['a'],'duration_seconds':200,'opens_at':'2027-01-01T00:00Z','closes_at':'2027-01-01T00:01Z'
          """)
  void rejectsUnachievableTask(String field, String fields) {
    ApiResponse reply =
        backend.put(
            "/api/admin/tasks/" + ApiClient.generateName("task"),
            ("{'points':1," + fields + "}").replace('\'', '"'));
    reply.assertProblem(400, "invalid_request");
    assertThat(reply.getText("field")).isEqualTo(field);
  }

  @Test
  void trimsWhitespaceInCaseAndEventNames() {
    user.startSession(anonymous.defineTask(VIDEO.replace("case-1", "case-1 "))).assertOk();
    String task = defineCountTask(2);
    editTask(task, "event", "\u00a0" + eventName + " ");
    reportEvent(eventName, null);
    reportEvent(eventName + " ", null);
    assertThat(getTask(task).getText("today_status")).isEqualTo("done");
  }

  private String defineStreak(String daily, int days) {
    return anonymous.defineTask(
        "{'evaluator':'streak','period':'ONCE','points':9,'of':'%s','need_days':%d}"
            .formatted(daily, days));
  }

  private ApiResponse startSession(String task) {
    return user.post(
            "/api/growth/tasks/" + task + "/sessions",
            Map.of("case_id", "case-1", "readings", Map.of("position_ms", 0)))
        .assertOk();
  }

  private ApiResponse playTo(ApiResponse session, int toSecond, boolean save) {
    clock.set(TestClock.START.plusSeconds(toSecond));
    return user.sendHeartbeat(
        session, "save", save, "readings", Map.of("position_ms", toSecond * 1000));
  }
}
