package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.TestClock;
import dev.baton.web.support.ApiClient;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** completions-per-day counts a completion on the date of its {@code earned_at} in its zone. */
class DailyCountsIT extends OnRecordsNode {
  private static final String CHECK_IN =
      "{'evaluator':'checkin','period':'DAILY','points':1,'zone':'%s'}";

  @ParameterizedTest
  @CsvSource({
    "Asia/Shanghai, 2026-11-05T07:00:00+08:00",
    "America/Los_Angeles, 2026-11-05T20:00:00-08:00"
  })
  void aCheckInIsCountedOnItsDateInTheTasksZone(String zone, String localTime) {
    String task = admin.defineTask(CHECK_IN.formatted(zone));
    clock.set(localTime);

    learner.checkIn(task);

    assertThat(admin.listDailyCounts(task, 2)).containsExactly("2026-11-04 0", "2026-11-05 1");
  }

  @Test
  void aCheckInOnATaskWithTheUsersZoneIsCountedOnTheUsersDate() {
    String task = admin.defineTask(CHECK_IN.formatted("user"));
    Map<String, Object> claims = ApiClient.createClaims(learner.id());
    claims.put("zoneinfo", "Asia/Shanghai");
    clock.set("2026-11-05T07:00:00+08:00");

    learner
        .server()
        .withBearerToken(ApiClient.signJwt(claims))
        .post("/api/growth/tasks/" + task + "/check-ins", "")
        .assertOk();

    clock.set("2026-11-05T09:00:00Z");
    assertThat(admin.listDailyCounts(task, 2)).containsExactly("2026-11-04 0", "2026-11-05 1");
  }

  @Test
  void theCountFollowsEarnedAtWhenAnEarlierEventArrives() {
    String event = ApiClient.generateName("passed");
    String quiz = admin.defineQuiz("ONCE", event, 1);

    learner.sendEvent(event, TestClock.START.minus(Duration.ofDays(1)));
    assertThat(admin.listDailyCounts(quiz, 3))
        .containsExactly("2026-11-01 0", "2026-11-02 1", "2026-11-03 0");

    learner.sendEvent(event, TestClock.START.minus(Duration.ofDays(2)));
    assertThat(admin.listDailyCounts(quiz, 3))
        .containsExactly("2026-11-01 1", "2026-11-02 0", "2026-11-03 0");
  }
}
