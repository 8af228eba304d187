package dev.baton.persistence.task;

import static java.util.Objects.requireNonNull;

import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskHistory;
import dev.baton.domain.task.TaskId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "tasks")
class TaskEntity extends TaskDefinitionColumns {
  /**
   * A serialized {@link TaskId}, as is the column {@code task_key} of each table that refers to a
   * task.
   */
  @Id private String taskKey;

  private String ownedBy;
  private long createdByEdit;
  private @Nullable Long deletedByEdit;
  private @Nullable Instant paidUntil;

  /** The catalog revision at which this row last changed. */
  long revision;

  TaskEntity() {}

  TaskEntity(Task task, long revision) {
    taskKey = task.id().serialize();
    createdByEdit = task.history().createdByEdit();
    updateFrom(task, revision);
  }

  final void updateFrom(Task task, long newRevision) {
    revision = newRevision;
    ownedBy = task.owner().name();
    task.history()
        .deletion()
        .ifPresent(deletion -> {
          deletedByEdit = deletion.editNumber();
          paidUntil = deletion.paidUntil();
        });
    storeDefinition(task);
  }

  String getTaskKey() {
    return taskKey;
  }

  Task toTask(List<TaskVersionEntity> versions, EvaluatorRegistry evaluators, ZoneId defaultZone) {
    TaskHistory history =
        new TaskHistory(
            createdByEdit,
            versions.stream().map(version -> version.toVersion(evaluators, defaultZone)).toList(),
            Optional.ofNullable(deletedByEdit)
                .map(editNumber -> new TaskHistory.Deletion(editNumber, requireNonNull(paidUntil))),
            Instant.EPOCH);
    return readTask(
        TaskId.parse(taskKey), Task.Owner.valueOf(ownedBy), history, evaluators, defaultZone);
  }
}
