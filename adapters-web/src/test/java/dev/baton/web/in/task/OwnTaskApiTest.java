package dev.baton.web.in.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.AbstractWebTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests the fields that only a user's own reads of a task have. */
class OwnTaskApiTest extends AbstractWebTest {
  private static final String TASKS_PATH = "/api/growth/tasks/";
  private static final String CHECK_IN = "{'evaluator':'checkin','period':'ONCE','points':2%s}";

  @Test
  void reportsRevocationAndUnpaidRetakeUntilCompletedAgain() {
    String lesson = anonymous.defineTask(CHECK_IN.formatted(""));
    String course =
        anonymous.defineTask(
            "{'evaluator':'all','period':'ONCE','points':9,'of':['" + lesson + "']}");
    assertThat(listFlags(lesson)).isEmpty();
    checkIn(lesson);

    backend
        .post(
            "/api/admin/users/" + iamId + "/revocations",
            Map.of("task_key", course, "reason", "Mistake"))
        .assertOk();

    assertThat(listFlags(course)).containsExactly("completion_revoked");
    assertThat(listFlags(lesson)).containsExactly("unpaid_retake");
    clock.advance(1000);
    checkIn(lesson);
    assertThat(listFlags(course)).isEmpty();
    assertThat(listFlags(lesson)).isEmpty();
  }

  @Test
  void reportsExpiryAtValidUntilButNotDuringEarlyRenewal() {
    String task =
        anonymous.defineTask(CHECK_IN.formatted(",'valid_for_days':2,'renew_before_days':1"));
    checkIn(task);

    clock.advance(Duration.ofDays(2).minusMillis(1));
    assertThat(listFlags(task)).isEmpty();
    clock.advance(1);
    assertThat(listFlags(task)).containsExactly("completion_expired");
  }

  private void checkIn(String task) {
    anonymous.asUser(iamId).post(TASKS_PATH + task + "/check-ins", Map.of()).assertOk();
  }

  /** Uses a new JWT, because a test may have advanced the clock past the expiry of the last. */
  private List<String> listFlags(String task) {
    var body = anonymous.asUser(iamId).get(TASKS_PATH + task).assertOk().parseJson();
    return Stream.of("unpaid_retake", "completion_revoked", "completion_expired")
        .filter(body::has)
        .toList();
  }
}
