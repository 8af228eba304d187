package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.TOTAL_TIME_TASK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.security.UserRef;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.domain.account.Completion;
import dev.baton.domain.account.UserId;
import dev.baton.domain.evaluator.Readings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReevaluationJobsTest extends UseCaseFixture {
  private static final int USER_COUNT = 250;

  @BeforeEach
  void defineQuiz() {
    defineTask(COUNT_TASK + "period=ONCE");
  }

  @Test
  void paysEveryUserInBatchesAndReportsProgress() {
    reportEventForUsers(USER_COUNT);
    defineTask(COUNT_TASK + "period=ONCE need_count=1");
    List<Integer> percents = new ArrayList<>();

    runJobs.runJobs(() -> percents.add(getJob().getPercent()));

    assertThat(percents).containsExactly(0, 0, 40, 80);
    assertThat(getJob().counts()).isEqualTo(new ReevaluationJob.Counts(USER_COUNT, USER_COUNT, 0));
    assertThat(getJob().getPercent()).isEqualTo(100);
    assertThat(listBalances()).hasSize(USER_COUNT).containsOnly(5L);
  }

  @Test
  void percentCountsUsersWhoHaveSeveralProgressRows() {
    defineTask(COUNT_TASK + "task_key=second period=ONCE need_count=9");
    reportEventForUsers(USER_COUNT);
    defineTask("task_key=course evaluator=all period=ONCE points=1 of=quiz,second");
    List<Integer> percents = new ArrayList<>();

    runJobs.runJobs(() -> percents.add(getJob().getPercent()));

    assertThat(percents).startsWith(0, 0, 40, 80);
  }

  @Test
  void skipsLockedAccountAndFinishesOnlyAfterUpdatingIt() {
    reportEventForUsers(3);
    defineTask(COUNT_TASK + "period=ONCE need_count=1");
    database.usersLockedByOtherNode.add(new UserId("domain", "user-1"));

    runJobs.runJobs(() -> true);
    assertThat(listBalances()).containsExactly(5L, 0L, 5L);
    assertThat(getJob().finishedAt()).isEmpty();

    database.usersLockedByOtherNode.clear();
    runJobs.runJobs(() -> true);
    assertThat(listBalances()).containsOnly(5L);
    assertThat(getJob().finishedAt()).isPresent();
  }

  @Test
  void skipsAnAccountThatCannotBeRead() {
    reportEventForUsers(3);
    defineTask(COUNT_TASK + "period=ONCE need_count=1");
    database.unreadableUsers.add(new UserId("domain", "user-1"));

    runJobs.runJobs(() -> true);

    assertThat(listBalances()).containsExactly(5L, 0L, 5L);
    assertThat(getJob().counts()).isEqualTo(new ReevaluationJob.Counts(2, 2, 1));
    assertThat(getJob().finishedAt()).isPresent();
    assertThat(metricsRecorder.recorded).contains("edit 2 failed");
  }

  @Test
  void paysATargetThatWasRaisedAgainBeforeTheJobRan() {
    reportEventForUsers(1);
    defineTask(COUNT_TASK + "period=ONCE need_count=1 points=7");
    defineTask(COUNT_TASK + "period=ONCE need_count=2 points=8");
    defineTask(COUNT_TASK + "period=ONCE need_count=3 points=9");

    runJobs.runJobs(() -> true);

    assertThat(listBalances()).containsExactly(7L);
  }

  @Test
  void createsNoJobForAnEditThatCannotChangeProgress() {
    defineTask(COUNT_TASK + "period=ONCE title=Other points=9 position=1");
    defineTask(COUNT_TASK + "period=ONCE enabled=false");

    assertThat(listJobs.listJobs(ADMIN_KEY, Optional.empty(), SINGLE_PAGE).items()).isEmpty();
  }

  @Test
  void loweredTargetDoesNotPayEndedPeriodOfComposite() {
    defineTask(LESSON_TASK + "task_key=one");
    defineTask(LESSON_TASK + "task_key=two");
    defineTask(ALL_OF_TASK + "need_count=1 closes_at=2026-11-04T00:00Z");
    openSession("one").saveAfter(10_000);
    clock.advance(Duration.ofDays(2));
    defineTask(LESSON_TASK + "task_key=one need_seconds=10");
    assertThat(getBalance()).isOne();

    // This evaluates the closed course again, with its member earned inside its window.
    waiveTask("two", "Agreed", Optional.of(clock.instant()));

    assertThat(getStatus("course").taskProgress().isDone()).isFalse();
  }

  @Test
  void temporaryMemberDoesNotBackdateCompletedTotal() {
    defineTask(LESSON_TASK + "task_key=one");
    defineTask(LESSON_TASK + "task_key=two");
    defineTask(TOTAL_TIME_TASK + "of=two need_seconds=30");
    openSession("one").sendHeartbeatsFor(60);
    openSession("two").sendHeartbeatsFor(30);
    Optional<Completion> earned = getStatus("hours").taskProgress().completion();

    defineTask(TOTAL_TIME_TASK + "of=one,two need_seconds=30");
    defineTask(TOTAL_TIME_TASK + "of=two need_seconds=30");

    assertThat(getStatus("hours").taskProgress().completion()).isPresent().isEqualTo(earned);
  }

  private void reportEventForUsers(int userCount) {
    for (int index = 0; index < userCount; index++) {
      recordEvent.recordEvent(
          new RecordEventUseCase.Command(
              ADMIN_KEY,
              new UserRef(Optional.of("domain"), "user-" + index),
              "id",
              "passed",
              Optional.empty(),
              Optional.empty(),
              Readings.NONE));
    }
  }

  private ReevaluationJob getJob() {
    return listJobs.listJobs(ADMIN_KEY, Optional.empty(), SINGLE_PAGE).items().getFirst();
  }

  private List<Long> listBalances() {
    return listUsers
        .listUsers(ADMIN_KEY, Optional.empty(), SINGLE_PAGE)
        .map(user -> user.balance().points())
        .items();
  }
}
