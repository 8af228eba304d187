package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.security.Caller;
import dev.baton.application.service.progress.RecordEventUseCase;
import dev.baton.application.service.task.DeleteTaskUseCase;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.AccountProfile;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.Readings;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeleteTaskUseCaseTest extends UseCaseFixture {
  @Test
  void keepsCompletionsReceiptsAndLedger() {
    defineTask(CHECK_IN_TASK + "zone=Asia/Tokyo");
    checkIn("hello");

    deleteTask(ADMIN_KEY, "hello");

    assertThrown(BusinessRuleException.TaskNotFoundException.class, () -> getStatus("hello"));
    assertThat(getTaskDefinitions.listTasks(ADMIN_KEY, Optional.empty(), SINGLE_PAGE).items())
        .isEmpty();
    assertThat(getUserRecord.listProgress(USER_RECORD_QUERY).items()).isEmpty();
    assertThat(
            getUserProgress
                .listCompletions(caller, Optional.of(new TaskKey("hello")), SINGLE_PAGE)
                .items())
        .hasSize(1);
    assertThat(getUserProgress.listLedgerEntries(caller, SINGLE_PAGE).items()).hasSize(1);
    assertThat(
            database
                .read(storage.taskRepository()::getCatalog)
                .getZoneHistory(TaskId.parse("hello"))
                .getLatestZone()
                .name())
        .isEqualTo("Asia/Tokyo");
  }

  @Test
  void rejectsTaskThatAnotherNamesOrThatTheKeyCannotEdit() {
    loadFile(List.of(TaskFixtures.parseDefinition(DWELL_TASK)));
    defineTask(CHECK_IN_TASK);
    defineTask(STREAK_TASK + "enabled=false");
    defineTaskAsTenant(COUNT_TASK + "requires=hello");

    assertThat(
            assertThrown(
                    BusinessRuleException.TaskInUseException.class,
                    () -> deleteTask(ADMIN_KEY, "hello"))
                .dependants)
        .containsExactly("quiz", "run");
    assertThrown(
        BusinessRuleException.TaskManagedByFileException.class,
        () -> deleteTask(ADMIN_KEY, "read"));
    assertThrown(
        BusinessRuleException.ForbiddenException.class, () -> deleteTask(TENANT_KEY, "run"));
  }

  @Test
  void repeatedDeletionOfASharedTaskKeepsATenantsOwn() {
    defineTaskAsTenant(CHECK_IN_TASK);
    defineTask(CHECK_IN_TASK);
    deleteTask(ADMIN_KEY, "hello");

    assertThat(assertInvalid(() -> deleteTask(ADMIN_KEY, "hello")).field()).isEqualTo("domain_id");
    assertThat(getStatus("hello").open()).isTrue();
  }

  @Test
  void reusedKeyInheritsNoProgressSessionOrBudget() {
    defineTask(DWELL_TASK + "max_completions_total=1");
    SessionClient client = openSession("read").sendHeartbeatsFor(20).saveAfter(0);
    openSession("read").sendHeartbeatsFor(10);
    deleteTask(ADMIN_KEY, "read");

    defineTask(DWELL_TASK + "period=ONCE max_completions_total=1");

    assertThrown(BusinessRuleException.TaskNotFoundException.class, () -> client.saveAfter(1000));
    assertThat(getSavedTime("read")).isZero();
    openSession("read").sendHeartbeatsFor(30);
    assertThat(getBalance()).isEqualTo(20);
  }

  @Test
  void reusedKeyDoesNotPayAgainForEarlierWork() {
    defineTask(CHECK_IN_TASK + "period=ONCE points=0");
    defineTask(ALL_OF_TASK + "of=hello");
    defineTask(COUNT_TASK + "need_count=1");
    checkIn("hello");
    recordQuizEvent("first");
    clock.advance(1000);
    Stream.of("course", "quiz").forEach(key -> deleteTask(ADMIN_KEY, key));

    applyTasks(ADMIN_KEY, false, ALL_OF_TASK + "of=hello", COUNT_TASK + "need_count=1");
    runJobs.runJobs(() -> true);
    recordQuizEvent("first");

    assertThat(getStatus("course").taskProgress().isDone()).isFalse();
    assertThat(getBalance()).isEqualTo(105);
    recordQuizEvent("second");
    assertThat(getBalance()).isEqualTo(110);
  }

  @Test
  void reusedKeyCountsEarlierWorkIfTheDeletedTaskPaidNobodyInTheTenant() {
    defineTask(CHECK_IN_TASK + "period=ONCE points=0");
    defineTask(ALL_OF_TASK + "of=hello domains=other");
    caller = new Caller.User(new UserId("other", "user"), Optional.empty(), Optional.empty());
    checkIn("hello");
    caller = new Caller.User(USER, Optional.empty(), Optional.empty());
    checkIn("hello");
    clock.advance(1000);
    deleteTask.deleteTask(
        new DeleteTaskUseCase.Command(
            ADMIN_KEY,
            new TaskKey("course"),
            Optional.of("other"),
            TaskPrecondition.NONE,
            Optional.empty()));
    defineTask(DWELL_TASK + "task_key=course");
    deleteTask(ADMIN_KEY, "course");

    defineTask(ALL_OF_TASK + "of=hello");
    runJobs.runJobs(() -> true);

    assertThat(listRows(AccountProfile.class))
        .extracting(profile -> profile.balance().points())
        .containsExactly(100L, 100L);
    assertThat(getStatus("course").taskProgress().isDone()).isTrue();
  }

  @Test
  void appliesAnEditThatWasPendingAtTheDeletion() {
    defineTask(DWELL_TASK);
    openSession("read").sendHeartbeatsFor(20).saveAfter(0);
    defineTask(DWELL_TASK + "need_seconds=10");

    deleteTask(ADMIN_KEY, "read");
    runJobs.runJobs(() -> true);

    assertThat(getBalance()).isEqualTo(10);
    assertThat(listRows(ReevaluationJob.class)).allMatch(job -> job.finishedAt().isPresent());
  }

  @Test
  void aPendingEditOfTheDeletedTaskIsNotPaidTwice() {
    defineTask(CHECK_IN_TASK + "period=ONCE points=0");
    checkIn("hello");
    defineTask(ALL_OF_TASK + "of=hello");
    clock.advance(1000);

    deleteTask(ADMIN_KEY, "course");
    defineTask(ALL_OF_TASK + "of=hello");
    runJobs.runJobs(() -> true);

    assertThat(getBalance()).isEqualTo(100);
  }

  @Test
  void erasingATenantDeletesOnlyItsOwnTasks() {
    defineTask(DWELL_TASK + "domains=domain,other");
    defineTask(CHECK_IN_TASK + "domains=other");
    defineTaskAsTenant(CHECK_IN_TASK + "title=Secret");
    defineTaskAsTenant(STREAK_TASK);

    eraseUserData.eraseTenant(ADMIN_KEY, "domain", Optional.empty());

    assertThat(getTaskDefinitions.listTasks(ADMIN_KEY, Optional.empty(), SINGLE_PAGE).items())
        .extracting(item -> item.task().id().serialize())
        .containsExactly("hello", "read");
    assertThat(database.snapshotRows().toString()).doesNotContain("Secret");
  }

  @Test
  void listContinuesAfterADeletedTask() {
    Stream.of("a", "b").forEach(key -> defineTask(CHECK_IN_TASK + "task_key=" + key));
    Optional<String> cursor =
        getTaskDefinitions
            .listTasks(ADMIN_KEY, Optional.empty(), PageRequest.ofSize(1))
            .nextCursor();

    deleteTask(ADMIN_KEY, "a");

    assertThat(
            getTaskDefinitions
                .listTasks(ADMIN_KEY, Optional.empty(), new PageRequest(cursor, 1))
                .items())
        .extracting(item -> item.task().getKey().value())
        .containsExactly("b");
  }

  private void recordQuizEvent(String eventId) {
    recordEvent.recordEvent(
        new RecordEventUseCase.Command(
            ADMIN_KEY,
            USER_REF,
            eventId,
            "passed",
            Optional.empty(),
            Optional.empty(),
            Readings.NONE));
  }
}
