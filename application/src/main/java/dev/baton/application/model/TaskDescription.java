package dev.baton.application.model;

import dev.baton.application.security.ApiKey;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskGraphValidator;
import java.time.Instant;
import java.util.Optional;

/**
 * A task as returned to the backend. {@code completionProblem} is present if no user can complete
 * it, and gives the reason.
 */
public record TaskDescription(Task task, Optional<String> completionProblem) {

  /** Returns {@code task} as {@code caller} may see it. */
  public static TaskDescription of(Task task, ApiKey caller, TaskCatalog catalog, Instant now) {
    return new TaskDescription(
        caller.tenantIsolation().redactTask(task),
        TaskGraphValidator.findStoredProblem(catalog, task, now));
  }
}
