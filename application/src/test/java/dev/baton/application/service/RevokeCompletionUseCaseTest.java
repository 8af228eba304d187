package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.TOTAL_TIME_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.webhook.WebhookEvent;
import dev.baton.domain.TestClock;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.EventResult;
import dev.baton.domain.account.RevocationResult;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.session.Session;
import dev.baton.domain.task.TaskKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RevokeCompletionUseCaseTest extends AttemptFixture {
  @Test
  void revokesDependantsAndPaysAgainOnlyForNewWork() {
    defineCourse("");
    defineTask(TOTAL_TIME_TASK);
    completeLessons("one", "two");

    RevocationResult result = revoke("one");

    assertThat(listTaskKeys(result)).containsExactly("one", "course", "hours");
    assertThat(result.getReversedPoints()).isEqualTo(1101);
    assertThat(getBalance()).isOne();
    assertThat(getSavedTime("one")).isZero();
    assertThat(getStatus("course").progress().current()).isOne();
    assertThat(getSavedTime("hours")).isEqualTo(Duration.ofSeconds(60));
    assertThat(claimWebhookEvents())
        .filteredOn(WebhookEvent.TaskRevoked.class::isInstance)
        .hasSize(3);

    completeLessons("one");

    assertThat(getBalance()).isEqualTo(1102);
    assertThat(listAllCompletions("course"))
        .extracting(Completion::attempt, completion -> completion.revocation().isPresent())
        .containsExactly(tuple(1, true), tuple(2, false));
  }

  @Test
  void omitsAnotherPeriodThatWasRevokedAtTheSameInstant() {
    defineTask(CHECK_IN_TASK);
    Instant firstDay = clock.instant();
    checkIn("hello");
    clock.advance(Duration.ofDays(1));
    checkIn("hello");
    revoke("hello", firstDay, null);

    // Cancels the second that revoke() adds.
    clock.advance(-1000);

    assertThat(listTaskKeys(revoke("hello"))).containsExactly("hello");
  }

  @Test
  void keepsDependantThatOtherMembersSupport() {
    defineCourse("need_count=1");
    completeLessons("one", "two");

    assertThat(listTaskKeys(revoke("one"))).containsExactly("one");
    assertThat(listTaskKeys(revoke("two"))).containsExactly("two", "course");
  }

  @Test
  void revokesDisabledCourseAndCourseThatHasSinceLostAMember() {
    defineCourse("");
    completeLessons("one", "two");
    defineTask(ALL_OF_TASK + "of=one enabled=false");

    assertThat(listTaskKeys(revoke("one"))).containsExactly("one", "course");
  }

  @Test
  void revokesCompositeThatRequiredItButKeepsWorkThatItUnlocked() {
    defineTask(LESSON_TASK + "task_key=entry");
    defineTask(LESSON_TASK + "task_key=one requires=entry");
    defineTask(LESSON_TASK + "task_key=two requires=entry");
    defineTask(ALL_OF_TASK + "of=one requires=entry");
    completeLessons("entry", "one");

    assertThat(listTaskKeys(revoke("entry"))).containsExactly("entry", "course");

    assertThat(getProgress("one").isDone()).isTrue();
    assertThat(getStatus("two").lockedBy()).containsExactly(new TaskKey("entry"));
    completeLessons("entry");
    assertThat(getProgress("course").isDone()).isTrue();
  }

  @Test
  void reportsShortfallAndRepeatsResultOnRetry() {
    defineCourse("");
    completeLessons("one", "two");
    adjustPoints(-72, "Spent", "spend");

    RevocationResult first = revoke("one", null, null);
    RevocationResult retry = revoke("one", null, null);

    assertThat(first.getReversedPoints()).isEqualTo(30);
    assertThat(first.getShortfall()).isEqualTo(71);
    assertThat(getBalance()).isZero();
    assertThat(retry).isEqualTo(new RevocationResult(first.completions(), true));
    assertThat(first.alreadyRevoked()).isFalse();
  }

  @Test
  void retryWithDateSparesLaterCompletion() {
    defineCourse("");
    completeLessons("one");
    Instant at = clock.instant();
    revoke("one", at, null);
    completeLessons("one");

    assertThat(revoke("one", at, null).alreadyRevoked()).isTrue();
    assertThat(getProgress("one").isDone()).isTrue();
  }

  @Test
  void doesNotReverseAwardTwice() {
    defineCourse("");
    completeLessons("one", "two");
    reverseEntry(3);

    RevocationResult result = revoke("course");

    assertThat(result.getReversedPoints() + result.getShortfall()).isZero();
    assertThat(getBalance()).isEqualTo(2);
  }

  @Test
  void revokedCourseNeedsItsLessonsAgainWhichPayOnlyOnce() {
    defineCourse("");
    completeLessons("one", "two");

    assertThat(listTaskKeys(revoke("course"))).containsExactly("course");
    assertThat(getStatus("course").progress().current()).isZero();
    completeLessons("one", "two");

    assertThat(getProgress("course").isDone()).isTrue();
    assertThat(listAllCompletions("one")).extracting(Completion::points).containsExactly(1L, 0L);
    assertThat(getBalance()).isEqualTo(102);
  }

  @Test
  void oldTokenBringsNoTimeOrAnswerBack() {
    defineTask(LESSON_TASK + "task_key=one check_every_seconds=20 check_window_seconds=10");
    SessionClient client = openSession("one");
    List<Session> tokens = new ArrayList<>();
    while (client.session.findCompletion().isEmpty()) {
      tokens.add(client.answerCheckAfter(5000).session);
    }
    revoke("one");

    tokens.forEach(token -> new SessionClient(token).saveAfter(0));

    assertThat(getSavedTime("one")).isZero();
    assertThat(getProgress("one").presenceHistory().checks()).isEmpty();
    assertThat(getProgress("one").pastAttempts().getFirst().presenceHistory().checks())
        .isNotEmpty();
  }

  @Test
  void oldEventDoesNotCountAgainEvenIfDatedAhead() {
    defineTask(COUNT_TASK + "need_count=1 distinct=true");
    RecordEventUseCase.Command ahead =
        new RecordEventUseCase.Command(
            ADMIN_KEY,
            USER_REF,
            "old",
            "passed",
            Optional.of("quiz"),
            Optional.of(clock.instant().plusSeconds(30)),
            Readings.NONE);
    recordEvent.recordEvent(ahead);
    revoke("quiz");

    assertThat(recordEvent.recordEvent(ahead).result().skipped())
        .extracting(EventResult.SkippedTask::reason)
        .containsExactly(EventResult.SkipReason.BEFORE_ATTEMPT);
    clock.advance(60_000);
    assertThat(sendEvent("new", "passed", "quiz").completions()).hasSize(1);
  }

  @Test
  void revokedDayBreaksStreakOnlyIfNoOtherRunReachesIt() {
    defineTask(CHECK_IN_TASK);
    defineTask(STREAK_TASK);
    for (int day = 0; day < 4; day++) {
      checkIn("hello");
      advanceDays(1);
    }

    assertThat(listTaskKeys(revoke("hello", TestClock.START, null))).containsExactly("hello");
    assertThat(listTaskKeys(revoke("hello", TestClock.START.plus(Duration.ofDays(1)), null)))
        .containsExactly("hello", "run");
    checkIn("hello");
    assertThat(getProgress("run").isDone()).isTrue();
  }

  @Test
  void waiverCanBeRevokedAndIssuedAgainWithEarlierDate() {
    defineCourse("");
    waiveTask("one", "Mistake", Optional.empty());
    revoke("one");
    Instant lastMarch = Instant.parse("2026-03-01T00:00:00Z");

    assertThat(waiveTask("one", "Corrected", Optional.of(lastMarch)).earnedAt())
        .isEqualTo(lastMarch);
    assertThat(getBalance()).isOne();
  }

  @Test
  void rejectsRequestThatSelectsNoCompletion() {
    defineTask(CHECK_IN_TASK);
    assertThrown(BusinessRuleException.UserNotFoundException.class, () -> revoke("hello"));
    checkIn("hello");

    assertThat(assertInvalid(() -> revoke("hello", null, null)).field()).isEqualTo("at");
    assertThrown(
        BusinessRuleException.CompletionNotFoundException.class,
        () -> revoke("hello", clock.instant(), 2));
    assertThrown(
        BusinessRuleException.CompletionNotFoundException.class,
        () -> revoke("hello", TestClock.START.minus(Duration.ofDays(1)), null));
  }
}
