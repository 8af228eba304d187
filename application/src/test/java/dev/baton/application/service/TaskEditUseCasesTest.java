package dev.baton.application.service;

import static dev.baton.domain.TaskFixtures.CHECK_IN_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static dev.baton.domain.TaskFixtures.STREAK_TASK;
import static dev.baton.domain.TaskFixtures.assertInvalid;
import static dev.baton.domain.TaskFixtures.assertThrown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.application.model.TaskDescription;
import dev.baton.application.model.TaskPrecondition;
import dev.baton.application.service.task.DefineTaskUseCase;
import dev.baton.domain.Invalid;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.error.BusinessRuleException;
import dev.baton.domain.evaluator.ConfiguredEvaluator;
import dev.baton.domain.evaluator.Trigger;
import dev.baton.domain.session.HeartbeatOutcome;
import dev.baton.domain.task.AllowedTenants;
import dev.baton.domain.task.CompletionLimits;
import dev.baton.domain.task.InvalidTasksException;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskConstraints;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskDisplayOptions;
import dev.baton.domain.task.TaskError;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.Cadence;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskEditUseCasesTest extends UseCaseFixture {
  @Test
  void loweredTargetCompletesTaskAtNextStartOrSave() {
    defineTask(DWELL_TASK);
    defineTask(DWELL_TASK + "task_key=other");
    openSession("read").saveAfter(10_000);
    SessionClient other = openSession("other").saveAfter(10_000);
    defineTask(DWELL_TASK + "need_seconds=10 points=7");
    defineTask(DWELL_TASK + "need_seconds=10 task_key=other");
    assertThat(openSession("read").session.findCompletion()).isPresent();
    assertThat(other.saveAfter(0).response.outcome()).isEqualTo(HeartbeatOutcome.ALREADY_DONE);
    assertThat(getBalance()).isEqualTo(17);
  }

  @Test
  void disabledTaskKeepsTimeAndPaysOnlyWhenEnabled() {
    defineTask(DWELL_TASK);
    SessionClient client = openSession("read").sendHeartbeatsFor(25);
    defineTask(DWELL_TASK + "enabled=false");
    assertThrown(
        BusinessRuleException.TaskNotOpenException.class, () -> client.sendHeartbeatAfter(5000));
    assertThat(getSavedTime("read")).hasSeconds(30);
    assertThat(getBalance()).isZero();
    defineTask(DWELL_TASK);
    assertThat(openSession("read").session.findCompletion()).isPresent();
  }

  @Test
  void rejectsTimeOnCaseThatIsNoLongerAllowed() {
    defineTask(DWELL_TASK + "cases=case,other");
    SessionClient client = openSession("read");
    defineTask(DWELL_TASK + "cases=other");
    assertThrown(BusinessRuleException.CaseNotAllowedException.class, () -> client.saveAfter(5000));
    assertThat(getSavedTime("read")).isZero();
  }

  @Test
  void fileTasksAreReadOnlyUntilRemovedFromFile() {
    loadTasksFile(DWELL_TASK, CHECK_IN_TASK);
    assertThrown(
        BusinessRuleException.TaskManagedByFileException.class,
        () -> defineTask(DWELL_TASK + "points=1"));
    loadTasksFile(CHECK_IN_TASK + "points=3");
    assertThat(
            getTaskDefinitions
                .listTasks(ADMIN_KEY, Optional.empty(), SINGLE_PAGE)
                .map(TaskDescription::task)
                .items())
        .extracting(task -> task.definition().points(), Task::isEnabled)
        .containsExactly(tuple(3L, true), tuple(10L, false));
    assertThat(defineTask(DWELL_TASK))
        .isEqualTo(
            getTaskDefinitions.getTask(ADMIN_KEY, new TaskKey("read"), Optional.empty()).task())
        .extracting(Task::definition)
        .isEqualTo(TaskFixtures.parseDefinition(DWELL_TASK));
  }

  @Test
  void invalidFileChangesNothing() {
    loadTasksFile(DWELL_TASK);
    List<Object> before = database.snapshotRows();
    assertThrown(InvalidTasksException.class, () -> loadTasksFile(COUNT_TASK, STREAK_TASK));
    assertThat(database.snapshotRows()).isEqualTo(before);
  }

  @Test
  void rejectsRemovingFileTaskThatAnotherRequires() {
    loadTasksFile(CHECK_IN_TASK, DWELL_TASK + "requires=hello");
    assertThat(
            assertThrown(
                InvalidTasksException.class, () -> loadTasksFile(DWELL_TASK + "requires=hello")))
        .hasMessageContaining("'hello', which is disabled");
  }

  @Test
  void disablesOrReplacesUnusableTaskAndLeavesUsableTaskUnchanged() {
    TaskDefinition usable = TaskFixtures.parseDefinition(DWELL_TASK);
    TaskDefinition unusable =
        new TaskDefinition(
            usable.key(),
            "Read",
            ConfiguredEvaluator.unusable("gone", Map.of(), Trigger.BEAT, "Why."),
            Cadence.ONCE,
            1,
            usable.zone(),
            usable.window(),
            List.of(),
            true,
            TaskConstraints.NONE,
            CompletionLimits.NONE,
            TaskDisplayOptions.NONE,
            Optional.empty(),
            AllowedTenants.ALL);
    loadFile(List.of(unusable));
    assertThat(
            assertThrown(
                BusinessRuleException.TaskNotOpenException.class, () -> openSession("read")))
        .hasMessageEndingWith("Why.");
    DefineTaskUseCase.Command disableCommand =
        new DefineTaskUseCase.Command(
            ADMIN_KEY,
            usable.key(),
            Optional.empty(),
            false,
            new TaskBatch(
                List.of(),
                List.of(
                    new TaskError(
                        Optional.of(0),
                        Optional.of(usable.key()),
                        new Invalid("evaluator", "is not known.")))),
            TaskPrecondition.NONE,
            Optional.empty());
    assertThat(defineTaskUseCase.defineTask(disableCommand).task().definition().enabled())
        .isFalse();
    loadTasksFile(DWELL_TASK);
    assertThat(
            getTaskDefinitions
                .getTask(ADMIN_KEY, usable.key(), Optional.empty())
                .task()
                .evidenceVersion())
        .isOne();
    assertThat(assertInvalid(() -> defineTaskUseCase.defineTask(disableCommand)).field())
        .isEqualTo("evaluator");
    assertThat(getStatus("read").open()).isTrue();
  }

  private void loadTasksFile(String... tasks) {
    loadFile(Stream.of(tasks).map(TaskFixtures::parseDefinition).toList());
  }
}
