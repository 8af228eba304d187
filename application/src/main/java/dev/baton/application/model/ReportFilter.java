package dev.baton.application.model;

import dev.baton.application.security.ApiKey;
import dev.baton.application.security.TenantIsolation;
import dev.baton.domain.Invalid;
import dev.baton.domain.task.TaskCatalog;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskKey;
import dev.baton.domain.time.TimeWindow;
import java.time.Instant;
import java.util.Optional;

/**
 * Selects records from {@code from} (inclusive) to {@code to} (exclusive), optionally of one task
 * and of one tenant.
 *
 * @param <T> how the task is named: by its key in a request, and by its id in storage
 */
public record ReportFilter<T>(
    Instant from, Instant to, Optional<T> task, Optional<String> tenantId) {
  public ReportFilter {
    if (!from.isBefore(to)) {
      throw new Invalid("to", "must be later than from.");
    }
  }

  public TimeWindow getWindow() {
    return new TimeWindow(from, to);
  }

  public <R> ReportFilter<R> withSelection(Optional<R> newTask, Optional<String> newTenantId) {
    return new ReportFilter<>(from, to, newTask, newTenantId);
  }

  /**
   * Returns {@code requested} with the id of its task, and limited to what {@code caller} may read.
   */
  public static ReportFilter<TaskId> resolve(
      ReportFilter<TaskKey> requested, ApiKey caller, TaskCatalog catalog) {
    TenantIsolation isolation = caller.tenantIsolation();
    return requested.withSelection(
        requested.task.map(key -> isolation.getReportedTask(catalog, key, requested.tenantId).id()),
        isolation.resolveTenantId(requested.tenantId));
  }
}
