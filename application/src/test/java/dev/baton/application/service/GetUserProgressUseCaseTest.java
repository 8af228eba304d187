package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.domain.FailingEvaluators;
import dev.baton.domain.account.TaskStatus;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GetUserProgressUseCaseTest extends UseCaseFixture {
  @Test
  void usesZoneOfNewUserWithoutCreatingAccount() {
    defineTask(CHECK_IN_TASK + "zone=user");
    List<Object> before = database.snapshotRows();
    setUserZone("Asia/Tokyo");
    assertThat(getStatus("hello").resetsAt()).hasValue(Instant.parse("2026-11-03T15:00:00Z"));
    assertThat(getBalance()).isZero();
    assertThat(getUserProgress.listLedgerEntries(caller, SINGLE_PAGE).items()).isEmpty();
    assertThat(database.snapshotRows()).isEqualTo(before);
  }

  @Test
  void savesZoneChangeOfExistingUserOnce() {
    adjustPoints(1, "Welcome", "key");
    setUserZone("Asia/Tokyo");
    int writeCount = database.writeCount;
    getBalance();
    getBalance();
    assertThat(database.writeCount).isEqualTo(writeCount + 1);
    assertThat(
            getUserRecord
                .getOverview(USER_RECORD_QUERY)
                .profile()
                .zoneHistory()
                .getZoneAt(clock.instant())
                .name())
        .isEqualTo("Asia/Tokyo");
  }

  @Test
  void listingAppliesPendingEditsAndShowsDependentCompletions() {
    defineTask(DWELL_TASK);
    defineTask(STREAK_TASK + "of=read need_days=1");
    openSession("read").saveAfter(10_000);
    defineTask(DWELL_TASK + "need_seconds=10");
    assertThat(listOpenTasks(SINGLE_PAGE).items())
        .hasSize(2)
        .allMatch(status -> status.taskProgress().isDone());
    assertThat(getBalance()).isEqualTo(60);
  }

  @Test
  void paginatesOpenTasksByKey() {
    Stream.of(
            "e",
            "d enabled=false",
            "c closes_at=" + clock.instant(),
            "b opens_at=" + clock.instant(),
            "a")
        .forEach(definitionText -> defineTask(COUNT_TASK + "task_key=" + definitionText));
    Page<TaskStatus> first = listOpenTasks(PageRequest.ofSize(2));
    Page<TaskStatus> second = listOpenTasks(new PageRequest(first.nextCursor(), 2));
    assertThat(List.of(first, second))
        .extracting(page -> page.map(status -> status.task().getKey().value()).items())
        .containsExactly(List.of("a", "b"), List.of("e"));
    assertThat(second.nextCursor()).isEmpty();
  }

  @Test
  void omitsTaskWithFailingEvaluatorFromListAndThrowsOnDirectRead() {
    defineTask("task_key=bad evaluator=buggy-count period=ONCE points=1", FailingEvaluators.COUNT);
    defineTask(CHECK_IN_TASK);
    checkIn("hello");
    assertThat(listOpenTasks(SINGLE_PAGE).items())
        .extracting(status -> status.task().getKey().value())
        .containsExactly("hello");
    assertThat(metricsRecorder.recorded).contains("bad failed");
    assertThrown(ArithmeticException.class, () -> getStatus("bad"));
  }
}
