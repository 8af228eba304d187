package dev.baton.persistence.task;

import dev.baton.domain.evaluator.EvaluatorRegistry;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskHistory;
import dev.baton.domain.task.TaskId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.ZoneId;

@Entity
@IdClass(TaskVersionEntity.Key.class)
@Table(name = "task_versions")
class TaskVersionEntity extends TaskDefinitionColumns {
  @Id String taskKey;
  @Id long supersededByEdit;
  private Instant supersededAt;

  record Key(String taskKey, long supersededByEdit) {}

  TaskVersionEntity() {}

  /** Copies the stored columns, which also preserves a definition that this node cannot read. */
  TaskVersionEntity(TaskEntity superseded, TaskHistory.Version version) {
    taskKey = superseded.getTaskKey();
    supersededByEdit = version.supersededByEdit();
    supersededAt = version.supersededAt();
    copyDefinitionFrom(superseded);
  }

  TaskHistory.Version toVersion(EvaluatorRegistry evaluators, ZoneId defaultZone) {
    Task task =
        readTask(TaskId.parse(taskKey), Task.Owner.API, TaskHistory.NONE, evaluators, defaultZone);
    return new TaskHistory.Version(
        task.definition(), task.evidenceVersion(), supersededByEdit, supersededAt);
  }
}
