package dev.baton.application.port.out;

import static dev.baton.domain.TaskFixtures.ALL_OF_TASK;
import static dev.baton.domain.TaskFixtures.COUNT_TASK;
import static dev.baton.domain.TaskFixtures.COVERAGE_TASK;
import static dev.baton.domain.TaskFixtures.DWELL_TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.application.ConcurrentCalls;
import dev.baton.domain.TaskFixtures;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskId;
import java.util.List;
import org.junit.jupiter.api.Test;

public interface TaskRepositoryContract extends StorageContractSupport {
  @Test
  default void findsLastSavedTask() {
    TaskDefinition video =
        TaskFixtures.parseDefinition(
            COVERAGE_TASK
                + "requires=quiz domains=域,b exclusive=组 position=3 meta={\"a\":1} title=视频"
                + " zone=user max_rate=1.5 opens_at=2020-01-01T00:00Z closes_at=2030-01-01T00:00Z");
    List<Task> first =
        defineTasks(
            Task.Owner.FILE,
            video,
            TaskFixtures.parseDefinition(COUNT_TASK),
            TaskFixtures.parseDefinition(ALL_OF_TASK + "of=watch,quiz domains=b"));
    assertThat(runInReadTransaction(getStorage().taskRepository()::getCatalog).streamAll())
        .containsExactlyInAnyOrderElementsOf(first);

    Task edited =
        defineTasks(
                Task.Owner.FILE,
                TaskFixtures.parseDefinition(COVERAGE_TASK + "cases=other zone=Asia/Tokyo"),
                first.get(1).definition(),
                first.get(2).definition())
            .get(0);
    assertThat(edited.evidenceVersion()).isOne();
    assertThat(runInReadTransaction(getStorage().taskRepository()::getCatalog).streamAll())
        .containsExactly(first.get(2), first.get(1), edited);
  }

  @Test
  default void findsDeletedTaskAndItsSuccessor() {
    Task first =
        defineTasks(
                Task.Owner.API,
                TaskFixtures.parseDefinition(COUNT_TASK + "zone=Asia/Tokyo domains=a"))
            .getFirst();
    List<Task> deleted =
        getStorage()
            .transactionRunner()
            .write(() -> {
              List<Task> changed =
                  TaskFixtures.createPlanner(getStorage().taskRepository().lockCatalog(), NOW)
                      .delete(first, true)
                      .listChangedTasks();
              getStorage().taskRepository().saveAll(changed);
              return changed;
            });
    assertThat(
            runInReadTransaction(getStorage().taskRepository()::getCatalog)
                .includeRemoved()
                .streamAll())
        .isEqualTo(deleted);

    List<Task> successor =
        defineTasks(
            Task.Owner.API, TaskFixtures.parseDefinition(DWELL_TASK + "task_key=quiz domains=a"));

    assertThat(runInReadTransaction(getStorage().taskRepository()::getCatalog).streamAll())
        .isEqualTo(successor)
        .extracting(Task::id, task -> task.history().countsFrom())
        .containsExactly(tuple(TaskId.parse("quiz#2"), NOW));
  }

  @Test
  default void findsLastSavedRetentionHorizon() {
    runInWriteTransaction(
        () -> getStorage().taskRepository().saveRetentionHorizon(NOW.plusSeconds(1)));
    runInWriteTransaction(() -> getStorage().taskRepository().saveRetentionHorizon(NOW));

    assertThat(
            runInReadTransaction(getStorage().taskRepository()::getCatalog)
                .forTenant("any")
                .getRetentionHorizon())
        .isEqualTo(NOW);
  }

  @Test
  default void rollsBackFailedEdit() {
    assertThatThrownBy(() ->
            runInWriteTransaction(() -> {
              getStorage().taskRepository().lockCatalog();
              getStorage().taskRepository().saveAll(List.of(TaskFixtures.createTask(DWELL_TASK)));
              throw new ArithmeticException();
            }))
        .isInstanceOf(ArithmeticException.class);
    assertThat(runInReadTransaction(getStorage().taskRepository()::getCatalog).streamAll())
        .isEmpty();
  }

  @Test
  default void serializesConcurrentEdits() {
    ConcurrentCalls.runAll(
        8,
        i -> defineTasks(Task.Owner.API, TaskFixtures.parseDefinition(COUNT_TASK + "event=e" + i)));
    assertThat(runInReadTransaction(getStorage().taskRepository()::getCatalog).streamAll())
        .extracting(Task::evidenceVersion)
        .containsExactly(7);
  }

  private List<Task> defineTasks(Task.Owner owner, TaskDefinition... definitions) {
    return getStorage()
        .transactionRunner()
        .write(() -> {
          List<Task> changed =
              TaskFixtures.planChange(
                      getStorage().taskRepository().lockCatalog(), List.of(definitions), owner, NOW)
                  .listChangedTasks();
          getStorage().taskRepository().saveAll(changed);
          return changed;
        });
  }
}
