package dev.baton.application.service.task;

import static java.util.stream.Collectors.toMap;

import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.TransactionRunner;
import dev.baton.application.security.ApiKey;
import dev.baton.application.security.TaskProposalResolver;
import dev.baton.application.security.TenantIsolation;
import dev.baton.application.support.CatalogEditor;
import dev.baton.domain.task.CatalogChange;
import dev.baton.domain.task.CatalogChangePlanner;
import dev.baton.domain.task.Task;
import dev.baton.domain.task.TaskBatch;
import dev.baton.domain.task.TaskId;
import dev.baton.domain.task.TaskUpdate;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Creates and edits many tasks through the API, all or none. Tasks that the request omits do not
 * change.
 */
public final class ApplyTasksUseCase {

  private final TransactionRunner transactionRunner;
  private final CatalogEditor catalogEditor;
  private final ReportRepository reportRepository;
  private final Clock clock;

  public ApplyTasksUseCase(
      TransactionRunner transactionRunner,
      CatalogEditor catalogEditor,
      ReportRepository reportRepository,
      Clock clock) {
    this.transactionRunner = transactionRunner;
    this.catalogEditor = catalogEditor;
    this.reportRepository = reportRepository;
    this.clock = clock;
  }

  /** A request to apply {@code batch}, or with {@code dryRun} to report what that would change. */
  public record Command(
      ApiKey.Admin caller,
      Optional<String> tenantId,
      TaskBatch batch,
      boolean dryRun,
      Optional<String> reason) {}

  /**
   * The result for one task of the batch.
   *
   * @param restartedUserCount the number of users whose progress the edit resets
   */
  public record TaskResult(TaskUpdate update, long restartedUserCount) {}

  /**
   * Returns one result for each task, in the order of the batch.
   *
   * @throws InvalidTasksException with every error of the batch
   */
  public List<TaskResult> applyTasks(Command command) {
    Function<CatalogChangePlanner, CatalogChange> planChange =
        planner ->
            planner.define(
                new TaskProposalResolver(
                        command.caller.tenantIsolation(), command.tenantId, planner.catalog())
                    .resolveAll(command.batch),
                Task.Owner.API);
    // Users are counted before the catalog is locked, and before a re-evaluation resets their
    // progress.
    CatalogChange preview = transactionRunner.read(() -> catalogEditor.previewEdit(planChange));
    Map<TaskId, Long> restartedUserCounts =
        preview.updates().stream()
            .filter(TaskUpdate::restartsProgress)
            .collect(
                toMap(
                    update -> update.after().id(),
                    update -> countUsersInProgress(update.before().orElseThrow())));
    CatalogChange change =
        command.dryRun
            ? preview
            : transactionRunner.write(
                () -> catalogEditor.editCatalog(command.caller.name(), command.reason, planChange));
    return change.updates().stream()
        .map(update ->
            new TaskResult(
                redact(update, command.caller),
                restartedUserCounts.getOrDefault(update.after().id(), 0L)))
        .toList();
  }

  private long countUsersInProgress(Task task) {
    return transactionRunner.read(() ->
        reportRepository.countUsersInProgress(
            task.getEarliestOpenPeriod(clock.instant()), task.evidenceVersion()));
  }

  private static TaskUpdate redact(TaskUpdate update, ApiKey caller) {
    TenantIsolation isolation = caller.tenantIsolation();
    return new TaskUpdate(
        update.before().map(isolation::redactTask), isolation.redactTask(update.after()));
  }
}
