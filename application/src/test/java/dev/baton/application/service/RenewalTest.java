package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ProgressFilter;
import dev.baton.application.service.user.ListUsersUseCase;
import dev.baton.domain.account.Completion;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenewalTest extends AttemptFixture {
  private static final String VALIDITY = "valid_for_days=100 renew_before_days=10";

  @Test
  void expiredCourseNeedsItsLessonsAgainAndPaysAgain() {
    defineCourse("valid_for_days=100");
    completeLessons("one", "two");
    Completion first = getProgress("course").completion().orElseThrow();
    Instant expiry = first.earnedAt().plus(Duration.ofDays(100));
    assertThat(first.validUntil()).contains(expiry);

    clock.set(expiry.minusMillis(1));
    assertThat(listDoneTasks()).containsExactlyInAnyOrder("one", "two", "course");
    clock.set(expiry);
    assertThat(listDoneTasks()).isEmpty();
    assertThat(getStatus("course").progress().current()).isZero();

    completeLessons("one", "two");
    assertThat(getBalance()).isEqualTo(204);
    assertThat(listAllCompletions("course")).extracting(Completion::attempt).containsExactly(1, 2);
  }

  @Test
  void earlyRenewalExtendsValidityAndKeepsDependantsUnlocked() {
    defineCourse(VALIDITY);
    defineTask(CHECK_IN_TASK + "requires=course");
    completeLessons("one", "two");
    Instant expiry = getProgress("course").findValidUntil().orElseThrow();

    advanceDays(95);
    assertThat(getProgress("course").isDone()).isFalse();
    assertThat(checkIn("hello").taskProgress().isDone()).isTrue();
    completeLessons("one", "two");

    assertThat(getProgress("course").findValidUntil()).contains(expiry.plus(Duration.ofDays(100)));
    advanceDays(105);
    assertThat(getStatus("hello").lockedBy()).containsExactly(new TaskKey("course"));
  }

  @Test
  void renewalEnforcesOrderOfLessonsAgain() {
    defineCourse(VALIDITY);
    defineTask(LESSON_TASK + "task_key=two requires=one");
    completeLessons("one", "two");
    advanceDays(100);

    assertThrown(BusinessRuleException.TaskLockedException.class, () -> openSession("two"));
    completeLessons("one", "two");
    assertThat(getProgress("course").isDone()).isTrue();
  }

  @Test
  void renewsLessonTakenAfterWaivedCourseThroughModule() {
    defineCourse("task_key=module");
    defineTask(ALL_OF_TASK + "of=module " + VALIDITY);
    waiveTask("course", "Agreed", Optional.empty());
    completeLessons("one");
    advanceDays(90);

    assertThat(listDoneTasks()).isEmpty();
  }

  @Test
  void sharedLessonStillCountsForCourseThatDoesNotExpire() {
    defineCourse("of=one " + VALIDITY);
    defineTask(ALL_OF_TASK + "task_key=other");
    completeLessons("one");
    advanceDays(200);

    completeLessons("two");

    assertThat(listDoneTasks()).containsExactlyInAnyOrder("two", "other");
  }

  @Test
  void expiredMemberDoesNotCompleteCourse() {
    defineCourse("");
    defineTask(LESSON_TASK + "task_key=one valid_for_days=10");
    completeLessons("one");
    advanceDays(10);
    assertThat(getStatus("course").progress().current()).isZero();

    completeLessons("two");
    assertThat(getProgress("course").isDone()).isFalse();
    completeLessons("one");
    advanceDays(20);
    assertThat(getProgress("course").isDone()).isTrue();
  }

  @Test
  void revokedLessonCancelsRenewalOfOtherLessons() {
    defineCourse(VALIDITY);
    completeLessons("one", "two");
    revoke("one");
    advanceDays(200);

    assertThat(listDoneTasks()).containsExactly("two");
  }

  @Test
  void revokingEarlierLessonRevokesOnlyThatYearsCourse() {
    defineCourse(VALIDITY);
    completeLessons("one", "two");
    advanceDays(100);
    completeLessons("one", "two");

    assertThat(revoke("one", null, 1).completions())
        .extracting(Completion::attempt)
        .containsExactly(1, 1);
    assertThat(listDoneTasks()).containsExactlyInAnyOrder("one", "two", "course");
  }

  @Test
  void retryOfExpiredWaiverPaysNothing() {
    defineCourse(VALIDITY);
    Optional<Instant> at = Optional.of(clock.instant().minus(Duration.ofDays(300)));

    Completion first = waiveTask("course", "Agreed", at);

    assertThat(waiveTask("course", "Agreed", at)).isEqualTo(first);
    assertThat(getProgress("course").isDone()).isFalse();
    assertThat(getBalance()).isEqualTo(100);
  }

  @Test
  void reportListsUsersByExpiry() {
    defineCourse(VALIDITY);
    for (String user : List.of("expired", "expiring", "valid")) {
      switchUser(user);
      completeLessons("one", "two");
      advanceDays(45);
    }
    Instant now = clock.instant();

    assertThat(listUsersExpiring(Instant.EPOCH, now)).containsExactly("expired");
    assertThat(listUsersExpiring(now, now.plus(Duration.ofDays(30)))).containsExactly("expiring");
  }

  @ParameterizedTest
  @CsvSource({
    "period=DAILY valid_for_days=5, valid_for_days",
    "period=ONCE valid_for_days=5 max_completions_per_user=2, valid_for_days",
    "period=ONCE valid_for_days=5 renew_before_days=5, renew_before_days",
    "period=ONCE renew_before_days=5, renew_before_days",
    "need_count=11 max_completions_per_user=1000, max_completions_per_user"
  })
  void rejectsInconsistentLimits(String fields, String invalidField) {
    assertThat(assertInvalid(() -> defineTask(COUNT_TASK + fields)).field())
        .isEqualTo(invalidField);
  }

  private List<String> listDoneTasks() {
    return listOpenTasks(SINGLE_PAGE).items().stream()
        .filter(status -> status.taskProgress().isDone())
        .map(status -> status.task().getKey().value())
        .toList();
  }

  private List<String> listUsersExpiring(Instant from, Instant to) {
    ProgressFilter<TaskKey> filter =
        new ProgressFilter<>(
            Optional.of(new TaskKey("course")),
            Optional.empty(),
            Optional.empty(),
            Optional.of(new TimeWindow(from, to)),
            Optional.empty());
    return listUsers
        .listProgress(new ListUsersUseCase.Query(ADMIN_KEY, filter, SINGLE_PAGE))
        .items()
        .stream()
        .map(row -> row.user().iamId())
        .toList();
  }
}
