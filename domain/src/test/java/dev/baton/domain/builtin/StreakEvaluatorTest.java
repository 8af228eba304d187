package dev.baton.domain.builtin;

import static dev.baton.domain.TaskFixtures.*;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.TestClock;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Progress;
import dev.baton.domain.evaluator.Trigger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StreakEvaluatorTest extends DomainFixture {

  @BeforeEach
  void defineThreeDayStreak() {
    defineTask(CHECK_IN_TASK);
    defineTask(STREAK_TASK);
  }

  @Test
  void completesOnThirdDayAndKeepsFullProgress() {
    checkInOn(3, 4, 4);
    assertThat(getBalance()).isEqualTo(4);
    checkInOn(5);
    assertThat(getBalance()).isEqualTo(56);
    clock.set("2026-12-01T00:00:00Z");
    assertThat(getStatus("run").progress()).isEqualTo(new Progress(3, 3, "days"));
  }

  @Test
  void showsOnlyUnbrokenStreak() {
    checkInOn(3, 4);

    clock.set("2026-11-05T23:00:00Z");
    assertThat(getStatus("run").progress()).isEqualTo(new Progress(2, 3, "days"));
    clock.set("2026-11-06T00:00:00Z");
    assertThat(getStatus("run").progress().current()).isZero();
  }

  @Test
  void mergesStreaksWhenLateCompletionFillsGap() {
    checkInOn(3, 5);

    waiveTask("hello", "2026-11-04T12:00:00Z");

    assertThat(getStatus("run").taskProgress().isDone()).isTrue();
  }

  @Test
  void countsWaiverIssuedAfterBothTasksClosed() {
    defineTask(CHECK_IN_TASK + "closes_at=2026-11-05T18:00Z");
    defineTask(STREAK_TASK + "closes_at=2026-11-05T18:00Z");
    checkInOn(3, 4);
    clock.set("2026-11-05T21:00:00Z");
    waiveTask("hello", "2026-11-05T20:00:00Z");
    assertThat(getStatus("run").taskProgress().isDone()).isTrue();
  }

  @Test
  void countsDaysOnlyWithinOwnPeriodAndWindow() {
    defineTask(STREAK_TASK + "task_key=weekly period=WEEKLY");
    defineTask(STREAK_TASK + "task_key=late opens_at=2026-11-08T00:00Z");

    checkInOn(7, 8, 9);

    assertThat(Stream.of("run", "weekly", "late").map(key -> getStatus(key).progress().current()))
        .containsExactly(3L, 1L, 2L);
  }

  @Test
  void countsCompletionEarnedAfterStreakOpens() {
    defineTask(DWELL_TASK);
    defineTask(STREAK_TASK + "of=read opens_at=" + TestClock.START.plusSeconds(29));
    defineTask(STREAK_TASK + "task_key=missed of=read opens_at=" + TestClock.START.plusSeconds(30));

    startSession("read").sendHeartbeatsFor(30);

    assertThat(Stream.of("run", "missed").map(key -> getStatus(key).progress().current()))
        .containsExactly(1L, 0L);
  }

  @Test
  void rejectsCheckInForWrongEvaluatorOrDisabledTask() {
    defineTask(DWELL_TASK);
    defineTask(STREAK_TASK + "enabled=false");
    defineTask(CHECK_IN_TASK + "enabled=false");
    assertThat(
            assertThrown(BusinessRuleException.WrongEvaluatorException.class, () -> checkIn("read"))
                .expectedTrigger)
        .isEqualTo(Trigger.BEAT);
    assertThrown(BusinessRuleException.TaskNotOpenException.class, () -> checkIn("hello"));
  }

  private void checkInOn(int... daysOfNovember) {
    for (int day : daysOfNovember) {
      clock.set("2026-11-%02dT09:00:00Z".formatted(day));
      checkIn("hello");
    }
  }
}
