package dev.baton.application.service.task;

import dev.baton.application.model.TaskDescription;
import dev.baton.application.pagination.Page;
import dev.baton.application.pagination.PageRequest;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskKey;
import java.time.Clock;
import java.util.Optional;

/** Returns task definitions to the host's backend. */
public final class GetTaskDefinitionsUseCase {
  private final TransactionRunner transactionRunner;
  private final TaskRepository taskRepository;
  private final Clock clock;

  public GetTaskDefinitionsUseCase(
      TransactionRunner transactionRunner, TaskRepository taskRepository, Clock clock) {
    this.transactionRunner = transactionRunner;
    this.taskRepository = taskRepository;
    this.clock = clock;
  }

  /** Returns all tasks, or only the tasks that are available to the users of {@code tenantId}. */
  public Page<TaskDescription> listTasks(
      ApiKey.Reader caller, Optional<String> tenantId, PageRequest request) {
    TaskCatalog catalog = getVisibleTasks(caller, tenantId);
    // The last task of the previous page can have been deleted since.
    return request
        .paginateTasks(catalog.includeRemoved(), catalog::streamAllAfter)
        .map(task -> TaskDescription.of(task, caller, catalog, clock.instant()));
  }

  public TaskDescription getTask(ApiKey.Reader caller, TaskKey key, Optional<String> tenantId) {
    TaskCatalog catalog = getVisibleTasks(caller, tenantId);
    return TaskDescription.of(catalog.getTask(key), caller, catalog, clock.instant());
  }

  private TaskCatalog getVisibleTasks(ApiKey caller, Optional<String> tenantId) {
    return caller
        .tenantIsolation()
        .getVisibleTasks(transactionRunner.read(taskRepository::getCatalog), tenantId);
  }
}
