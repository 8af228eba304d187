package dev.baton.domain.account;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.TestClock;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.evidence.Spans;
import dev.baton.domain.session.Heartbeat;
import dev.baton.domain.task.TaskKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests prerequisites and exclusive groups. */
class TaskConstraintsTest extends DomainFixture {
  @Test
  void locksTaskUntilPrerequisitesAreCompletedInCurrentPeriod() {
    defineTask(CHECK_IN_TASK);
    defineTask(LESSON_TASK + "task_key=one");
    defineTask(DWELL_TASK + "requires=one,hello");
    checkIn("hello");
    assertThat(getStatus("read").lockedBy()).containsExactly(new TaskKey("one"));
    waiveTask("one", "2026-11-03T09:00:00Z");
    assertThat(getStatus("read").lockedBy()).isEmpty();
    clock.advance(Duration.ofDays(1));
    assertThat(
            assertThrown(
                    BusinessRuleException.TaskLockedException.class,
                    () -> getSnapshot("read").requireUnlocked(getTask("read"), clock.instant()))
                .lockedBy)
        .containsExactly("hello");
  }

  @Test
  void creditsNoTimeWhileAnEditLocksTheTaskAndKeepsEarlierTime() {
    defineTask(CHECK_IN_TASK + "points=0");
    defineTask(DWELL_TASK);
    SessionClient client = startSession("read").sendHeartbeatsFor(10);
    defineTask(DWELL_TASK + "requires=hello");
    client.sendHeartbeatsFor(20);
    checkIn("hello");

    assertThat(List.of(getBalance(), getSavedTime("read").toSeconds())).containsExactly(0L, 10L);
  }

  @Test
  void waiverCompletesLockedTask() {
    defineTask(CHECK_IN_TASK);
    defineTask(DWELL_TASK + "requires=hello");
    waiveTask("read", "2026-11-03T09:00:00Z");
    assertThat(getStatus("read").lockedBy()).isEmpty();
    assertThat(getBalance()).isEqualTo(10);
  }

  @Test
  void lockedStreakCountsNoDayAndLockedCompositeCompletesOnUnlock() {
    defineTask(CHECK_IN_TASK + "points=0");
    defineTask(COUNT_TASK + "points=0 need_count=1");
    defineTask(STREAK_TASK + "requires=quiz need_days=1");
    defineTask(ALL_OF_TASK + "of=hello requires=quiz");
    checkIn("hello");
    assertThat(getBalance()).isZero();

    clock.advance(1);
    recordEvent("quiz", "1", null);
    assertThat(getBalance()).isEqualTo(100);
    assertThat(getStatus("run").progress().current()).isZero();
  }

  @Test
  void creditsConcurrentSessionsInExclusiveGroupOnce() {
    List<SessionClient> clients = new ArrayList<>();
    for (int lesson = 0; lesson < 12; lesson++) {
      defineTask(LESSON_TASK + "exclusive=desk task_key=l" + lesson);
      clients.add(startSession("l" + lesson));
    }
    while (getBalance() < 12) {
      clock.advance(5000);
      clients.forEach(client -> client.sendHeartbeat(0));
    }
    assertThat(Duration.between(TestClock.START, clock.instant())).hasMinutes(12);
  }

  @Test
  void dropsOnlyTimeAlreadyCreditedWithinExclusiveGroup() {
    defineTask(LESSON_TASK + "exclusive=desk task_key=one");
    defineTask(COVERAGE_TASK + "exclusive=desk");
    defineTask(DWELL_TASK + "exclusive=sofa");
    SessionClient lesson = startSession("one");
    SessionClient reading = startSession("read");
    SessionClient video = startSession("watch", "case", Readings.of("position_ms", 0));
    lesson.sendSave(2000);
    reading.sendSave(0);
    video.sendHeartbeat(8000, new Heartbeat(false, true, Readings.of("position_ms", 10_000)));

    assertThat(AccountEvent.filterByType(events, AccountEvent.TimeOverlapped.class))
        .containsExactly(
            new AccountEvent.TimeOverlapped(
                new TaskKey("one"),
                Spans.between(TestClock.START, TestClock.START.plusSeconds(2))));
    assertThat(List.of(getSavedTime("read"), getSavedTime("watch")))
        .containsExactly(ofSeconds(2), ofSeconds(8));
    assertThat(getStatus("watch").progress().current()).isEqualTo(8000);
    assertThat(getStatus("watch").parts().orElseThrow().spans())
        .as("the part played during the overlap is dropped")
        .isEqualTo(Spans.of(2000, 10_000));
  }
}
