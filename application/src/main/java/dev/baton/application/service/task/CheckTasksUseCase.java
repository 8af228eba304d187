package dev.baton.application.service.task;

import dev.baton.domain.task.CatalogChangePlanner;
import dev.baton.domain.task.CatalogLimits;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskCatalog;
import java.time.Clock;
import java.time.ZoneId;
import java.util.stream.Stream;

/** Validates a tasks file as a node with no stored tasks would. It uses no storage. */
public final class CheckTasksUseCase {

  private final CatalogLimits limits;
  private final ZoneId defaultZone;
  private final Clock clock;

  public CheckTasksUseCase(CatalogLimits limits, ZoneId defaultZone, Clock clock) {
    this.limits = limits;
    this.defaultZone = defaultZone;
    this.clock = clock;
  }

  /**
   * Returns the number of tasks in {@code batch}.
   *
   * @throws InvalidTasksException with every error of the batch
   */
  public int checkTasks(TaskBatch batch) {
    TaskCatalog emptyCatalog = new TaskCatalog(defaultZone, Stream.empty());
    return new CatalogChangePlanner(emptyCatalog, limits, clock.instant())
        .define(batch, Task.Owner.FILE)
        .updates()
        .size();
  }
}
