package dev.baton.application.support;

import dev.baton.application.model.AuditEntry;
import dev.baton.application.model.ReevaluationJob;
import dev.baton.application.port.out.AuditLogRepository;
import dev.baton.application.port.out.ReevaluationJobRepository;
import dev.baton.application.port.out.TaskRepository;
import dev.baton.domain.task.CatalogChange;
import dev.baton.domain.task.CatalogChangePlanner;
import dev.baton.domain.task.CatalogLimits;
import dev.baton.domain.task.TaskUpdate;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Stores a change of the catalog with its audit entries and its re-evaluation job, in the caller's
 * transaction.
 */
public final class CatalogEditor {
  private final TaskRepository taskRepository;
  private final AuditLogRepository auditLogRepository;
  private final ReevaluationJobRepository jobRepository;
  private final CatalogLimits limits;
  private final Clock clock;

  public CatalogEditor(
      TaskRepository taskRepository,
      AuditLogRepository auditLogRepository,
      ReevaluationJobRepository jobRepository,
      CatalogLimits limits,
      Clock clock) {
    this.limits = limits;
    this.taskRepository = taskRepository;
    this.auditLogRepository = auditLogRepository;
    this.jobRepository = jobRepository;
    this.clock = clock;
  }

  /** Locks the catalog, and saves and returns the change that {@code createChange} plans. */
  public CatalogChange editCatalog(
      String editorName,
      Optional<String> reason,
      Function<CatalogChangePlanner, CatalogChange> createChange) {
    CatalogChangePlanner planner =
        new CatalogChangePlanner(taskRepository.lockCatalog(), limits, clock.instant());
    CatalogChange change = createChange.apply(planner);
    List<AuditEntry> auditEntries =
        change.updates().stream()
            .filter(TaskUpdate::isChange)
            .map(update -> AuditEntry.forTaskEdit(editorName, update, reason, planner.now()))
            .toList();
    taskRepository.saveAll(change.listChangedTasks());
    auditEntries.forEach(auditLogRepository::save);
    List<Optional<String>> tenants =
        auditEntries.stream().map(AuditEntry::tenantId).distinct().toList();
    change
        .edit()
        .ifPresent(edit ->
            jobRepository.insert(
                ReevaluationJob.create(
                    edit, tenants.size() == 1 ? tenants.getFirst() : Optional.empty())));
    return change;
  }

  /**
   * Returns the change that {@code createChange} plans, without locking the catalog or saving
   * anything.
   */
  public CatalogChange previewEdit(Function<CatalogChangePlanner, CatalogChange> createChange) {
    return createChange.apply(
        new CatalogChangePlanner(taskRepository.getCatalog(), limits, clock.instant()));
  }
}
