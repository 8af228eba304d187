package dev.baton.domain.task;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.evaluator.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the effect of task edits on existing progress. */
class TaskEditTest extends DomainFixture {
  @ParameterizedTest
  @CsvSource({
    COUNT_TASK + ", event=bought, 1",
    COUNT_TASK + ", distinct=true, 1",
    COUNT_TASK + ", reading=score min_value=80, 1",
    COUNT_TASK + "reading=score min_value=80, reading=grade, 1",
    COUNT_TASK + "reading=score min_value=80, min_value=90, 1",
    COUNT_TASK + "reading=score min_value=80, min_value=80.0 need_count=9, 0",
    COUNT_TASK + ", need_count=9 points=1 title=Quiz enabled=false, 0",
    STREAK_TASK + ", of=other, 1",
    STREAK_TASK + ", need_days=9, 0",
    COVERAGE_TASK + ", cases=other, 1",
    COVERAGE_TASK + ", duration_seconds=50 max_rate=1 need_percent=50 max_gap_ms=999, 0",
    DWELL_TASK + "cases=a, cases=b, 1",
    "'" + DWELL_TASK + "cases=a,b', 'cases=b,c', 0",
    DWELL_TASK + "cases=a, cases=, 0",
    DWELL_TASK + ", cases=a need_seconds=9, 0"
  })
  void incrementsEvidenceVersionOnlyForIncompatibleEdit(
      String task, String edit, int evidenceVersion) {
    defineTask(CHECK_IN_TASK);
    defineTask(CHECK_IN_TASK + "task_key=other");
    defineTask(task);
    assertThat(defineTask(task + " " + edit).evidenceVersion()).isEqualTo(evidenceVersion);
  }

  @Test
  void resetsIncompleteProgressEvenIfEditIsReverted() {
    defineTask(COUNT_TASK);
    recordEvent("quiz", "1", null);
    defineTask(COUNT_TASK + "distinct=true");
    defineTask(COUNT_TASK);
    assertThat(getStatus("quiz").progress().current()).isZero();
  }

  @Test
  void dropsPendingEvidenceOfEarlierVersion() {
    defineTask(DWELL_TASK + "cases=case");
    SessionClient client = startSession("read").sendHeartbeatsFor(25);
    defineTask(DWELL_TASK + "cases=other");
    defineTask(DWELL_TASK + "cases=case");
    assertThat(client.sendHeartbeat(5000).getAccumulatedMs()).isZero();
    assertThat(client.sendHeartbeatsFor(30).isDone()).isTrue();
  }

  @Test
  void awardsLoweredTargetByEditedDefinition() {
    defineTask(DWELL_TASK);
    startSession("read").sendSave(10_000);
    Task lowered = defineTask(DWELL_TASK + "need_seconds=10 points=7");

    assertThat(getStatus("read").taskProgress().completion().orElseThrow().settings())
        .containsEntry("need_seconds", 10L);
    assertThat(getSnapshot("read").needsReevaluation(lowered, clock.instant())).isFalse();
    assertThat(getBalance()).isEqualTo(7);
  }

  @Test
  void appliesRaisedTargetOnSaveAndKeepsAward() {
    defineTask(DWELL_TASK);
    SessionClient client = startSession("read");
    defineTask(DWELL_TASK + "need_seconds=40");
    assertThat(client.sendHeartbeatsFor(30).session.getProgress())
        .isEqualTo(new Progress(30_000, 40_000, "ms"));
    client.sendHeartbeatsFor(10);
    defineTask(DWELL_TASK + "need_seconds=50");
    assertThat(startSession("read").sendHeartbeatsFor(60).getAccumulatedMs()).isEqualTo(50_000);
    assertThat(getBalance()).isEqualTo(10);
  }

  @Test
  void doesNotAwardSameDayAgainAfterZoneEdit() {
    clock.set("2026-11-03T12:00:00Z");
    defineTask(CHECK_IN_TASK);
    checkIn("hello");
    defineTask(CHECK_IN_TASK + "zone=Pacific/Kiritimati");
    checkIn("hello");
    assertThat(getBalance()).isEqualTo(2);
  }

  @Test
  void rejectsChangeOfEvaluatorOrPeriod() {
    defineTask(DWELL_TASK);
    assertThat(assertInvalid(() -> defineTask(DWELL_TASK + "period=ONCE")).field())
        .isEqualTo("period");
    assertThat(assertInvalid(() -> defineTask(CHECK_IN_TASK + "task_key=read")).field())
        .isEqualTo("evaluator");
  }
}
