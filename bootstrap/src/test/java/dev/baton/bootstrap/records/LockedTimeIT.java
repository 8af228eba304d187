package dev.baton.bootstrap.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.web.support.ApiResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Time during which a task was locked is never credited. */
class LockedTimeIT extends OnRecordsNode {
  private static final String DAILY_CHECK_IN =
      "{'evaluator':'checkin','period':'DAILY','points':0}";
  private static final String VIDEO =
      "{'evaluator':'coverage','period':'ONCE','points':5,'cases':['case-1'],'duration_seconds':20,'max_gap_ms':60000}";

  @Test
  void aVideoPlayedWhileLockedIsNotCreditedAfterThePrerequisiteIsFinished() {
    String prerequisite = admin.defineTask(Admin.CHECK_IN);
    String video = admin.defineTask(VIDEO);
    ApiResponse session = learner.startVideo(video);
    admin.editTask(video, "requires", List.of(prerequisite)).assertOk();

    playToEndThenUnlock(video, session, prerequisite);

    assertThat(learner.getProgress(video)).isEqualTo("todo 0/19000");
    assertThat(learner.getTask(video).getLong("elapsed_seconds")).isZero();
    assertThat(learner.api().getBalance()).isZero();
  }

  @Test
  void aVideoLockedAtMidnightIsCreditedOnlyUntilThen() {
    String prerequisite = admin.defineTask(DAILY_CHECK_IN);
    String video = admin.defineTask(VIDEO);
    admin.editTask(video, "requires", List.of(prerequisite)).assertOk();
    learner.checkIn(prerequisite);
    clock.set("2026-11-03T23:59:55Z");

    playToEndThenUnlock(video, learner.startVideo(video), prerequisite);

    assertThat(learner.getProgress(video)).isEqualTo("todo 5000/19000");
    assertThat(learner.getTask(video).getLong("elapsed_seconds")).isEqualTo(5);
    assertThat(learner.api().getBalance()).isZero();
  }

  @Test
  void onlyTheUnlockedPartsOfASessionAreCredited() {
    String prerequisite = admin.defineTask(DAILY_CHECK_IN);
    String lesson = admin.defineLesson("ONCE", 60, Admin.formatRequires(prerequisite));
    learner.checkIn(prerequisite);
    clock.set("2026-11-03T23:59:50Z");
    ApiResponse session = learner.api().startSession(lesson).assertOk();

    clock.set("2026-11-04T00:01:00Z");
    learner.checkIn(prerequisite);
    clock.advance(5000);
    learner.api().sendHeartbeat(session, "save", true).assertOk();

    assertThat(learner.getProgress(lesson)).isEqualTo("todo 15000/60000");
  }

  @Test
  void aPrerequisiteAddedDuringASessionStopsItsCredit() {
    String prerequisite = admin.defineTask(Admin.CHECK_IN);
    String lesson = admin.defineLesson("ONCE", 60);
    ApiResponse session = learner.api().startSession(lesson).assertOk();
    admin.editTask(lesson, "requires", List.of(prerequisite)).assertOk();

    clock.advance(60_000);
    learner.checkIn(prerequisite);
    learner.api().sendHeartbeat(session, "save", true).assertOk();

    assertThat(learner.getProgress(lesson)).isEqualTo("todo 0/60000");
  }

  private void playToEndThenUnlock(String video, ApiResponse session, String prerequisite) {
    clock.advance(20_000);
    learner.api().startSession(video).assertProblem(409, "task_locked");
    learner.checkIn(prerequisite);
    learner
        .api()
        .sendHeartbeat(session, "save", true, "readings", Map.of("position_ms", 20_000))
        .assertOk();
  }
}
