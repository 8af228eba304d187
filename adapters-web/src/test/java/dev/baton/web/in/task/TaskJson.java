package dev.baton.web.in.task;

import static dev.baton.domain.TaskFixtures.DEFAULT_ZONE;
import static dev.baton.domain.TaskFixtures.EVALUATORS;

import dev.baton.application.model.TaskDescription;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskDefinition;
import dev.baton.domain.task.TaskHistory;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.ZoneHistory;
import dev.baton.web.in.http.Fields;
import java.util.Map;
import java.util.Optional;

/** Converts single task definitions to and from the admin API's JSON. */
final class TaskJson {
  private TaskJson() {}

  /** Returns the definition in {@code body}, or throws its first error. */
  static TaskDefinition toDefinition(TaskKey key, Fields body) {
    TaskBatch batch = new TaskBatchParser(EVALUATORS).parseBody(key, body);
    if (!batch.errors().isEmpty()) {
      throw batch.errors().getFirst().cause();
    }
    return batch.proposals().getFirst().definition();
  }

  static Map<String, Object> toResponse(TaskDefinition definition) {
    Task task =
        new Task(
            new TaskId(definition.key(), 1),
            definition,
            Task.Owner.API,
            ZoneHistory.of(DEFAULT_ZONE, definition.zone()),
            0,
            TaskHistory.NONE);
    return TaskDefinitionMapper.toResponse(new TaskDescription(task, Optional.empty()));
  }
}
