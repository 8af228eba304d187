package dev.baton.domain.builtin;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.TOTAL_TIME_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.domain.DomainFixture;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.AccountEvent;
import dev.baton.domain.evaluator.Progress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests composites whose members are two one-minute dwell tasks. */
class CompositeEvaluatorsTest extends DomainFixture {
  @BeforeEach
  void defineTwoLessons() {
    defineTask(LESSON_TASK + "task_key=one");
    defineTask(LESSON_TASK + "task_key=two");
  }

  @Test
  void completesWithLastMemberAndIncludesMemberTime() {
    defineTask(ALL_OF_TASK);
    startSession("one").sendHeartbeatsFor(60);
    assertThat(getStatus("course").progress()).isEqualTo(new Progress(1, 2, "tasks"));
    startSession("two").sendHeartbeatsFor(60);
    assertThat(getBalance()).isEqualTo(102);
    assertThat(getSavedTime("course")).hasMinutes(2);
    assertThat(AccountEvent.filterByType(events, AccountEvent.TimeCredited.class)).hasSize(2);
  }

  @Test
  void ignoresTimeOnCompletedMember() {
    defineTask(TOTAL_TIME_TASK);
    SessionClient other = startSession("one");
    startSession("one").sendHeartbeatsFor(60);
    other.sendResume(0).sendHeartbeatsFor(55).sendSave(0);
    assertThat(List.of(getSavedTime("one"), getSavedTime("hours")))
        .containsOnly(Duration.ofMinutes(1));
  }

  @Test
  void keepsProgressWhenMemberIsAdded() {
    defineTask(LESSON_TASK + "task_key=three");
    defineTask(ALL_OF_TASK);
    startSession("one").sendHeartbeatsFor(60);
    defineTask(ALL_OF_TASK + "of=one,two,three");
    assertThat(getStatus("course").progress()).isEqualTo(new Progress(1, 3, "tasks"));
  }

  @Test
  void completesWithRequiredSubsetOfMembers() {
    defineTask(ALL_OF_TASK + "need_count=1");
    startSession("two").sendHeartbeatsFor(60);
    assertThat(getBalance()).isEqualTo(101);
  }

  @Test
  void countsWorkFromBeforeTheCompositeWasDefined() {
    startSession("one").sendHeartbeatsFor(60);
    clock.advance(Duration.ofDays(40));
    startSession("two").sendHeartbeatsFor(60);
    defineTask(ALL_OF_TASK);
    defineTask(TOTAL_TIME_TASK);
    defineTask(ALL_OF_TASK + "task_key=diploma points=5 of=course,hours");

    assertThat(getBalance()).isEqualTo(1107);
    assertThat(getSnapshot("course").needsReevaluation(getTask("course"), clock.instant()))
        .isFalse();
  }

  @Test
  void derivesProgressFromCurrentMembersAfterEdit() {
    defineTask(LESSON_TASK + "task_key=three");
    defineTask(ALL_OF_TASK);
    startSession("one").sendHeartbeatsFor(60);
    defineTask(ALL_OF_TASK + "of=one,two,three");
    assertThat(getStatus("course").progress()).isEqualTo(new Progress(1, 3, "tasks"));
    defineTask(ALL_OF_TASK + "of=two,three");
    assertThat(getStatus("course").progress().current()).isZero();
  }

  @Test
  void countsWaiverOnItsDateWithoutAddingTime() {
    defineTask(LESSON_TASK + "task_key=three");
    defineTask(ALL_OF_TASK + "period=YEARLY of=one,two,three need_count=2");
    defineTask(TOTAL_TIME_TASK);
    waiveTask("one", "2025-12-31T12:00:00Z");
    waiveTask("two", "2026-01-01T12:00:00Z");
    assertThat(
            List.of(
                getStatus("course").progress().current(), getStatus("hours").progress().current()))
        .containsExactly(1L, 0L);
  }

  @Test
  void totalCountsUnionOfOverlappingTime() {
    defineTask(TOTAL_TIME_TASK);
    SessionClient one = startSession("one");
    SessionClient two = startSession("two");
    for (int heartbeat = 0; heartbeat < 12; heartbeat++) {
      one.sendHeartbeat(5000);
      two.sendHeartbeat(0);
    }
    assertThat(getStatus("hours").progress()).isEqualTo(new Progress(60_000, 90_000, "ms"));
  }

  @Test
  void awardsEachTierAtItsHeartbeatWithoutExtraSaves() {
    defineTask(DWELL_TASK + "need_seconds=900");
    defineTask(TOTAL_TIME_TASK + "task_key=bronze period=DAILY of=read need_seconds=61");
    defineTask(TOTAL_TIME_TASK + "task_key=silver period=DAILY of=read need_seconds=298");
    SessionClient client = startSession("read");
    while (!client.isDone()) {
      client.sendHeartbeat(client.session.getNextHeartbeatDelay().toMillis());
    }
    assertThat(AccountEvent.listCompletions(events))
        .extracting(completion ->
            completion.taskPeriod().task()
                + " "
                + Duration.between(TestClock.START, completion.at()).toMillis())
        .containsExactly("bronze 61000", "silver 298000", "read 900000");
    assertThat(saveCount).as("three saves that award points and two routine saves").isEqualTo(5);
  }

  @Test
  void splitsMemberTimeAtYearBoundaryAndAwardsAtTarget() {
    defineTask(TOTAL_TIME_TASK + "need_seconds=20");
    clock.set("2026-12-31T23:59:45Z");
    SessionClient client =
        startSession("one").sendHeartbeat(10_000).sendHeartbeat(10_000).sendHeartbeat(14_000);
    assertThat(getBalance()).isZero();
    client.sendHeartbeat(1000);
    assertThat(getBalance()).isEqualTo(1000);
    assertThat(mapEvidenceByPeriod(evidence -> evidence.totals().time().toSeconds()))
        .containsEntry("2026-01-01", 15L)
        .containsEntry("2027-01-01", 20L);
  }

  @Test
  void totalCountsNestedMemberTimeOnlyWithinWindow() {
    defineTask(ALL_OF_TASK);
    defineTask(
        TOTAL_TIME_TASK + "of=course need_seconds=30 opens_at=" + TestClock.START.plusSeconds(12));
    SessionClient client = startSession("one").sendHeartbeatsFor(40);
    assertThat(getBalance()).isZero();
    client.sendHeartbeat(2000);
    assertThat(getBalance()).isEqualTo(1000);
  }

  @Test
  void propagatesThroughCompositeAndStreakInUserZone() {
    defineTask(CHECK_IN_TASK + "zone=user points=0");
    defineTask(COUNT_TASK + "zone=user points=0 need_count=1");
    defineTask(ALL_OF_TASK + "task_key=bonus period=DAILY points=1 of=hello,quiz");
    defineTask(STREAK_TASK + "of=bonus need_days=2 points=10");
    defineTask(ALL_OF_TASK + "task_key=badge of=run");
    changeUserZone("America/Los_Angeles");
    for (int day = 4; day <= 5; day++) {
      clock.set("2026-11-0" + day + "T08:00:00-08:00");
      checkIn("hello");
      assertThat(getStatus("bonus").progress().current()).isOne();
      clock.set("2026-11-0" + day + "T23:00:00-08:00");
      recordEvent("quiz", "on " + day, null);
    }
    assertThat(AccountEvent.listCompletions(events))
        .extracting(completion -> completion.taskPeriod().task().serialize())
        .endsWith("quiz", "bonus", "run", "badge");
    assertThat(getBalance()).isEqualTo(112);
  }

  @Test
  void awardsOnceForMemberBackdatedIntoAnotherPeriod() {
    defineTask(COUNT_TASK + "period=ONCE need_count=1 points=0");
    defineTask(ALL_OF_TASK + "period=DAILY of=quiz,one need_count=1");
    recordEvent("quiz", "today", null);

    recordEvent("quiz", "yesterday", null, clock.instant().minus(Duration.ofDays(1)));

    assertThat(getStatus("quiz").taskProgress().completion().orElseThrow().earnedAt())
        .isEqualTo("2026-11-02T09:00:00Z");
    assertThat(getBalance()).isEqualTo(100);
  }

  @Test
  void awardsEarlierPeriodIfLaterPeriodIsMetWithoutBackdatedMember() {
    defineTask(COUNT_TASK + "period=ONCE need_count=1 points=0");
    defineTask(ALL_OF_TASK + "period=DAILY of=quiz,one need_count=1");
    recordEvent("quiz", "today", null);
    startSession("one").sendHeartbeatsFor(60);

    recordEvent("quiz", "yesterday", null, clock.instant().minus(Duration.ofDays(1)));

    assertThat(getBalance()).isEqualTo(201);
  }

  @Test
  void reevaluatesCompositeWhenEnabled() {
    defineTask(ALL_OF_TASK + "enabled=false");
    startSession("one").sendHeartbeatsFor(60);
    startSession("two").sendHeartbeatsFor(60);
    assertThat(getStatus("course").taskProgress().isDone()).isFalse();
    defineTask(ALL_OF_TASK);
    assertThat(getStatus("course").taskProgress().isDone()).isTrue();
  }
}
