package dev.baton.application.model;

import dev.baton.domain.Invalid;
import dev.baton.domain.account.TaskProgress;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/**
 * Selects the progress of users who have started a task. An empty component matches every value.
 *
 * @param <T> how the task is named: by its key in a request, and by its id in storage
 * @param expiryWindow selects the users whose latest qualification expires within it
 */
public record ProgressFilter<T>(
    Optional<T> task,
    Optional<LocalDate> periodStart,
    Optional<Boolean> completed,
    Optional<TimeWindow> expiryWindow,
    Optional<String> tenantId) {
  public ProgressFilter {
    if (periodStart.isPresent() && task.isEmpty()) {
      throw new Invalid("task_key", "is required with period_start.");
    }
  }

  public boolean matchesProgress(TaskProgress progress) {
    return matchesState(progress.isDone(), progress.findValidUntil());
  }

  public boolean matchesState(boolean isCompleted, Optional<Instant> validUntil) {
    return completed.map(expected -> expected == isCompleted).orElse(true)
        && expiryWindow.map(window -> validUntil.filter(window::contains).isPresent()).orElse(true);
  }
}
