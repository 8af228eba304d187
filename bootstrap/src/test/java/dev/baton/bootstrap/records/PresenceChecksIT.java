package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiClient;
import dev.baton.web.support.ApiResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A presence check is judged by its own deadline, and is asked only when the learner can see it.
 * Each lesson needs 10 s and has one check in every 10 s, so one 10 s beat always reaches it.
 */
class PresenceChecksIT extends OnRecordsNode {
  private static final String CHECKS = "'check_every_seconds':10,'check_window_seconds':60";

  /** What ends at 2026-11-04T00:00:00Z, 5 s after the check is asked. */
  enum Boundary {
    MIDNIGHT,
    CLOSES_AT
  }

  private final ApiClient user = learner.api();
  private String lesson;

  @ParameterizedTest
  @EnumSource(Boundary.class)
  void anAnswerAfterTheBoundaryAndBeforeExpiryPaysThePeriodOfTheCheck(Boundary boundary) {
    ApiResponse asked = reachCheckBefore(boundary);
    clock.set("2026-11-04T00:00:04Z");

    user.sendHeartbeat(asked, "answer", asked.getText("check/id"));

    assertAnsweredAndPaid(boundary);
  }

  @ParameterizedTest
  @EnumSource(Boundary.class)
  void beatsAfterTheBoundaryStillCarryTheCheck(Boundary boundary) {
    ApiResponse asked = reachCheckBefore(boundary);
    clock.set("2026-11-04T00:00:02Z");

    ApiResponse waiting = user.sendHeartbeat(asked).assertOk();
    assertThat(waiting.getNode("check")).isEqualTo(asked.getNode("check"));

    clock.advance(2000);
    user.sendHeartbeat(waiting, "answer", asked.getText("check/id"));
    assertAnsweredAndPaid(boundary);
  }

  @ParameterizedTest
  @EnumSource(Boundary.class)
  void aSessionStartedAfterTheBoundaryCanAnswerTheCheck(Boundary boundary) {
    ApiResponse asked = reachCheckBefore(boundary);
    clock.set("2026-11-04T00:00:02Z");

    ApiResponse restarted = user.startSession(lesson).assertOk();
    assertThat(restarted.getNode("check")).isEqualTo(asked.getNode("check"));

    clock.advance(2000);
    user.sendHeartbeat(restarted, "answer", asked.getText("check/id"));
    assertAnsweredAndPaid(boundary);
  }

  @ParameterizedTest
  @EnumSource(Boundary.class)
  void anAnswerAfterTheBoundaryAndAfterExpiryPaysNothing(Boundary boundary) {
    ApiResponse asked = reachCheckBefore(boundary);
    clock.set(Instant.ofEpochMilli(asked.getLong("check/expires_at") + 1));

    user.sendHeartbeat(asked, "resume", true, "answer", asked.getText("check/id"));

    assertThat(listChecks()).contains(getPeriodStart(boundary) + " missed");
    assertThat(user.getBalance()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCheckThatFallsOnTheLeavingBeatIsAskedOnReturn(boolean sendsAway) {
    ApiResponse session = startAndReachTarget();
    ApiResponse left =
        (sendsAway
                ? user.sendHeartbeat(session, "save", true, "away", true)
                : user.sendHeartbeat(session, "save", true))
            .assertOk();
    clock.advance(Duration.ofMinutes(10));

    assertThat(listChecks()).isEmpty();
    assertThat(left.parseJson().has("check")).isFalse();
    assertThat(learner.getTask(lesson).getText("today_status")).isEqualTo("todo");
    assertAskedNowAndAnswerable(user.sendHeartbeat(left, "resume", true).assertOk());
  }

  @Test
  void aDeferredCheckIsAskedByTheFirstBeatOfANewSession() {
    user.sendHeartbeat(startAndReachTarget(), "save", true, "away", true).assertOk();
    clock.advance(Duration.ofHours(2));

    ApiResponse restarted = user.startSession(lesson).assertOk();

    assertThat(restarted.parseJson().has("check")).isFalse();
    assertThat(restarted.getNode("check_due").booleanValue()).isTrue();
    assertThat(restarted.getLong("next_beat_in_ms")).isLessThanOrEqualTo(250);
    clock.advance(250);
    assertAskedNowAndAnswerable(user.sendHeartbeat(restarted).assertOk());
  }

  @Test
  void aSaveFromAVisiblePageAsksTheCheck() {
    assertAskedNowAndAnswerable(
        user.sendHeartbeat(startAndReachTarget(), "save", true, "away", false).assertOk());
  }

  private ApiResponse startAndReachTarget() {
    lesson = admin.defineLesson("ONCE", 10, CHECKS);
    ApiResponse session = user.startSession(lesson).assertOk();
    clock.advance(10_000);
    return session;
  }

  private ApiResponse reachCheckBefore(Boundary boundary) {
    lesson =
        switch (boundary) {
          case MIDNIGHT -> admin.defineLesson("DAILY", 10, CHECKS);
          case CLOSES_AT ->
              admin.defineLesson("ONCE", 10, CHECKS, "'closes_at':'2026-11-04T00:00:00Z'");
        };
    clock.set("2026-11-03T23:59:45Z");
    ApiResponse session = user.startSession(lesson).assertOk();
    clock.advance(10_000);
    return user.sendHeartbeat(session).assertOk();
  }

  private void assertAnsweredAndPaid(Boundary boundary) {
    String periodStart = getPeriodStart(boundary);
    assertThat(admin.exportColumns("completions.csv?task_key=" + lesson, "period_start"))
        .containsExactly(periodStart);
    assertThat(listChecks())
        .filteredOn(check -> check.startsWith(periodStart))
        .containsExactly(periodStart + " answered");
    assertThat(user.getBalance()).isEqualTo(10);
  }

  private void assertAskedNowAndAnswerable(ApiResponse asked) {
    assertThat(asked.parseJson().has("check_due")).isFalse();
    assertThat(asked.getLong("check/expires_at")).isEqualTo(clock.millis() + 60_000);
    clock.advance(1000);
    assertThat(
            user.sendHeartbeat(asked, "answer", asked.getText("check/id"))
                .assertOk()
                .getText("outcome"))
        .isEqualTo("completed");
    assertThat(listChecks()).containsExactly(ONCE_START + " answered");
  }

  private List<String> listChecks() {
    return admin.exportColumns("checks.csv?task_key=" + lesson, "period_start", "status");
  }

  private static String getPeriodStart(Boundary boundary) {
    return boundary == Boundary.MIDNIGHT ? "2026-11-03" : ONCE_START;
  }
}
