package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.LESSON_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.FieldChange;
import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.security.Caller;
import dev.baton.application.service.task.ApplyTasksUseCase;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.account.UserId;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.task.InvalidTasksException;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskError;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApplyTasksUseCaseTest extends UseCaseFixture {
  @Test
  void appliesTasksInAnyOrderAsOneEdit() {
    applyTasks(
        ADMIN_KEY,
        false,
        ALL_OF_TASK,
        LESSON_TASK + "task_key=two requires=one",
        LESSON_TASK + "task_key=one");

    assertThat(listOpenTasks(SINGLE_PAGE).items()).hasSize(3);
    assertThat(listRows(ReevaluationJob.class)).hasSize(1);
  }

  @Test
  void reportsEveryErrorAndChangesNothing() {
    defineTask(DWELL_TASK);
    defineTask(CHECK_IN_TASK);
    defineTask(STREAK_TASK);
    String rowsBefore = database.snapshotRows().toString();

    InvalidTasksException invalid =
        assertThrown(
            InvalidTasksException.class,
            () ->
                applyTasks(
                    ADMIN_KEY,
                    false,
                    COUNT_TASK,
                    CHECK_IN_TASK + "task_key=read period=ONCE",
                    ALL_OF_TASK + "requires=three",
                    COUNT_TASK,
                    CHECK_IN_TASK + "enabled=false",
                    LESSON_TASK + "task_key=a requires=b",
                    LESSON_TASK + "task_key=b requires=a"));

    assertThat(invalid.getMessage().lines())
        .containsExactly(
            "Task read: evaluator cannot change from dwell. Use a new task_key.",
            "Task read: period cannot change from DAILY. Use a new task_key.",
            "Task course: requires names 'three', which does not exist.",
            "Task course: of names 'one', which does not exist.",
            "Task course: of names 'two', which does not exist.",
            "Task quiz: task_key is used by two tasks. This is task number 4.",
            "Task a: requires forms a cycle: a needs b needs a.",
            "The edit would make these tasks impossible to complete: run. Edit or disable them"
                + " first. Task run: of names 'hello', which is disabled.");
    assertThat(database.snapshotRows().toString()).isEqualTo(rowsBefore);
  }

  @Test
  void dryRunCountsTheUsersWhoseProgressWouldRestart() {
    defineTask(DWELL_TASK + "cases=case");
    defineTask(CHECK_IN_TASK);
    study("yesterday", 10);
    clock.advance(Duration.ofDays(2));
    study("finished", 30);
    study("first", 10);
    study("second", 10);
    String rowsBefore = database.snapshotRows().toString();

    List<ApplyTasksUseCase.TaskResult> results =
        applyTasks(
            ADMIN_KEY, true, DWELL_TASK + "cases=other", CHECK_IN_TASK + "points=3", COUNT_TASK);

    assertThat(results)
        .extracting(
            result -> result.update().restartsProgress(),
            ApplyTasksUseCase.TaskResult::restartedUserCount)
        .containsExactly(tuple(true, 2L), tuple(false, 0L), tuple(false, 0L));
    assertThat(database.snapshotRows().toString()).isEqualTo(rowsBefore);
  }

  @Test
  void acceptsUnchangedTasksThatTheKeyCannotEdit() {
    loadFile(List.of(TaskFixtures.parseDefinition(DWELL_TASK)));
    defineTask(CHECK_IN_TASK + "domains=domain,other");

    assertThat(
            applyTasks(TENANT_KEY, false, DWELL_TASK, CHECK_IN_TASK + "domains=domain", COUNT_TASK))
        .extracting(result -> result.update().isChange())
        .containsExactly(false, false, true);
    assertThat(
            assertThrown(
                    InvalidTasksException.class,
                    () -> applyTasks(TENANT_KEY, false, CHECK_IN_TASK + "domains=domain points=9"))
                .errors)
        .extracting(TaskError::cause)
        .singleElement()
        .isInstanceOf(BusinessRuleException.ForbiddenException.class);
    assertThat(
            assertThrown(
                    InvalidTasksException.class,
                    () -> applyTasks(ADMIN_KEY, false, DWELL_TASK + "points=9"))
                .errors)
        .extracting(TaskError::cause)
        .singleElement()
        .isInstanceOf(BusinessRuleException.TaskManagedByFileException.class);
  }

  @Test
  void unchangedSharedTaskInheritsNoZone() {
    defineTask(CHECK_IN_TASK);
    defineTask(STREAK_TASK);
    defineTask(CHECK_IN_TASK + "zone=Asia/Tokyo");

    assertThat(applyTasks(TENANT_KEY, false, STREAK_TASK).getFirst().update().isChange()).isFalse();
  }

  @Test
  void stopsValidatingAtTheErrorLimit() {
    String[] tasks =
        IntStream.range(0, 8)
            .mapToObj(number -> ALL_OF_TASK + "task_key=t" + number + " of=" + listCases(0, 1000))
            .toArray(String[]::new);

    assertThat(
            assertThrown(InvalidTasksException.class, () -> applyTasks(ADMIN_KEY, true, tasks))
                .getMessage()
                .lines())
        .hasSize(TaskBatch.MAX_ERRORS + 1)
        .last()
        .isEqualTo("tasks has too many errors. The tasks after number 5 were not checked.");
  }

  @Test
  void createsOneTaskForEachOwnerOfAKey() {
    defineTask(CHECK_IN_TASK + "points=1");

    applyTasks(
        ADMIN_KEY,
        false,
        CHECK_IN_TASK + "domains=a points=2",
        CHECK_IN_TASK + "domains=b points=3");

    assertThat(getTaskDefinitions.listTasks(ADMIN_KEY, Optional.empty(), SINGLE_PAGE).items())
        .extracting(item -> item.task().id() + " " + item.task().definition().points())
        .containsExactly("hello 1", "hello#2 2", "hello#3 3");
  }

  @Test
  void recordsChangedFieldsAndAbridgesLongLists() {
    defineTask(DWELL_TASK + "position=1 cases=" + listCases(0, 50));

    defineTask(DWELL_TASK + "points=11 exclusive=desk cases=" + listCases(1, 52));

    assertThat(listRows(AuditEntry.class).getLast().changes())
        .containsExactly(
            new FieldChange("points", Optional.of(10L), Optional.of(11L), false),
            new FieldChange(
                "cases", Optional.of(List.of("c0")), Optional.of(List.of("c50", "c51")), true),
            new FieldChange("exclusive", Optional.empty(), Optional.of("desk"), false),
            new FieldChange("position", Optional.of(1L), Optional.empty(), false));
  }

  private static String listCases(int from, int to) {
    return IntStream.range(from, to).mapToObj(number -> "c" + number).collect(joining(","));
  }

  private void study(String userId, int seconds) {
    caller = new Caller.User(new UserId("domain", userId), Optional.empty(), Optional.empty());
    openSession("read").sendHeartbeatsFor(seconds).saveAfter(0);
  }
}
